sources = files('loader_test.cpp')

sources = files('opener_test.cpp')

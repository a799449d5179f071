sources = files('level_test.cpp')

sources = files('merge_test.cpp')

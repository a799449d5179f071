sources = files('library_test.cpp')

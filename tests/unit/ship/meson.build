sources = files('packing_test.cpp')

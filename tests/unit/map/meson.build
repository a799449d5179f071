sources = files('grid_test.cpp', 'stm_test.cpp')

sources = files('drawing_test.cpp', 'encoder_test.cpp', 'options_test.cpp', 'random_map.cpp')

sources = files('cutter_test.cpp')

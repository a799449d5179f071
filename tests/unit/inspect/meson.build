sources = files('check_test.cpp', 'diff_test.cpp', 'dump_test.cpp')

sources = files('report_test.cpp')

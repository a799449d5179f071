sources = files('toolkit_test.cpp')

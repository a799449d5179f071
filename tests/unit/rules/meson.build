sources = files('rules_test.cpp')

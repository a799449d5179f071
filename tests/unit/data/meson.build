sources = files('json_test.cpp', 'yaml_test.cpp')

sources = files('project_test.cpp')

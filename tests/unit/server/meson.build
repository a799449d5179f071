sources = files('stream_test.cpp')

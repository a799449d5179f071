sources = files('document_test.cpp')

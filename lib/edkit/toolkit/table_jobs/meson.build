sources = ['assembling.cpp', 'linting.cpp']
uses = ['core', 'lint']
libraries = []

sources = ['run.cpp']
uses = ['report']
libraries = []

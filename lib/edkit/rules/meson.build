sources = ['levels.cpp', 'rulebook.cpp']
uses = ['data', 'report']
libraries = []

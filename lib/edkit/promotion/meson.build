sources = ['archive.cpp', 'project.cpp', 'settings.cpp']
uses = ['foreign']
libraries = [minizip]

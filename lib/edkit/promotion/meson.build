sources = ['archive.cpp', 'project.cpp', 'settings.cpp']
uses = ['tiled']
libraries = [minizip]

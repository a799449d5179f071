sources = ['annotations.cpp', 'colors.cpp', 'document.cpp', 'drawing.cpp']
uses = ['tiled']
libraries = []

sources = ['document.cpp']
uses = ['tiled']
libraries = []

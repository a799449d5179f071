sources = ['opener.cpp']
uses = ['scene', 'tiled']
libraries = []

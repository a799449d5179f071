sources = files('opener.cpp')
uses = ['scene', 'tiled']
libraries = []

sources = ['map_builder.cpp']
uses = ['render', 'tiled']
libraries = []

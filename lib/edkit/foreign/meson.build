sources = ['indexed.cpp', 'map_builder.cpp']
uses = ['render', 'tiled']
libraries = []

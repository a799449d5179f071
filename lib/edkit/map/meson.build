sources = ['attributes.cpp', 'cell_source.cpp', 'grid.cpp', 'map.cpp', 'stm.cpp', 'vector.cpp']
uses = ['image']
libraries = []

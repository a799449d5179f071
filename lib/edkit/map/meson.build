sources = ['attributes.cpp', 'cell_source.cpp', 'decoding.cpp', 'grid.cpp', 'joining.cpp', 'map.cpp', 'stm.cpp', 'vector.cpp']
uses = ['image']
libraries = []

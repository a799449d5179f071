sources = ['cell_source.cpp', 'grid.cpp', 'map.cpp', 'stm.cpp']
uses = ['image']
libraries = []

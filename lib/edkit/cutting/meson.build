sources = ['cutter.cpp', 'map_file.cpp', 'picture_rows.cpp', 'tile_table.cpp']
uses = ['foreign']
libraries = []

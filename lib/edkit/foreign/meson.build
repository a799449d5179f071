sources = ['indexed.cpp', 'map_builder.cpp', 'png_chunks.cpp']
uses = ['render', 'tiled']
libraries = [libdeflate]

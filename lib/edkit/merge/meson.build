sources = [
  'cells.cpp',
  'conflict.cpp',
  'frame.cpp',
  'ids.cpp',
  'merge.cpp',
  'node.cpp',
  'order.cpp',
  'pairing.cpp',
  'shift.cpp',
  'tilesets.cpp',
  'tree.cpp',
]
uses = ['tiled']
libraries = []

sources = [
  'cells.cpp',
  'conflict.cpp',
  'frame.cpp',
  'ids.cpp',
  'merge.cpp',
  'merge_files.cpp',
  'node.cpp',
  'order.cpp',
  'pairing.cpp',
  'patch.cpp',
  'patch_json.cpp',
  'patch_tmx.cpp',
  'shift.cpp',
  'tilesets.cpp',
  'tree.cpp',
]
uses = ['tiled']
libraries = []

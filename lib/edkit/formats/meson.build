sources = [
  'bare_layers.cpp',
  'converter.cpp',
  'folder.cpp',
  'foreign_files.cpp',
  'library.cpp',
  'table.cpp',
  'targets.cpp',
  'tiled_worlds.cpp',
]
uses = ['convert', 'render', 'aseprite', 'ldtk', 'promotion']
libraries = []

sources = [
  'bare_layers.cpp',
  'converter.cpp',
  'folder.cpp',
  'library.cpp',
  'table.cpp',
  'targets.cpp',
  'tiled_worlds.cpp',
]
uses = ['convert', 'render']
libraries = []

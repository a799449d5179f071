sources = [
  'bare_layers.cpp',
  'converter.cpp',
  'document.cpp',
  'folder.cpp',
  'foreign_files.cpp',
  'loader.cpp',
  'settings_files.cpp',
  'table.cpp',
  'targets.cpp',
  'tiled_files.cpp',
]
uses = ['bridge', 'aseprite', 'ldtk', 'promotion', 'rules']
libraries = []

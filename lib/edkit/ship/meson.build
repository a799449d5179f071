sources = [
  'atlas.cpp',
  'inheritance.cpp',
  'lua_layout.cpp',
  'map_export.cpp',
  'packer.cpp',
  'relocation.cpp',
  'renumbering.cpp',
  'used_art.cpp',
  'writing.cpp',
]
uses = ['render', 'tiled']
libraries = []

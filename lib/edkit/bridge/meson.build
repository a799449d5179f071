sources = [
  'bitmap_import.cpp',
  'field_notes.cpp',
  'import.cpp',
  'layer_export.cpp',
  'layer_import.cpp',
  'notes.cpp',
  'object_import.cpp',
  'pose.cpp',
  'sheet_builder.cpp',
  'tileset_export.cpp',
  'to_scene.cpp',
  'to_tiled.cpp',
]
uses = ['scene', 'ship']
libraries = []

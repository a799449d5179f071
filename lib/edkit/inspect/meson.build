sources = [
  'boxes.cpp',
  'check.cpp',
  'commands.cpp',
  'contents.cpp',
  'diff.cpp',
  'dump.cpp',
  'element_fields.cpp',
  'marks.cpp',
  'matching.cpp',
  'reading.cpp',
  'scene_checks.cpp',
  'scene_contents.cpp',
  'tile_grid.cpp',
  'tiled_checks.cpp',
  'tiled_contents.cpp',
  'used_files.cpp',
]
uses = ['convert', 'formats', 'render']
libraries = []

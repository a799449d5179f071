sources = [
  'boxes.cpp',
  'check.cpp',
  'commands.cpp',
  'comparison.cpp',
  'contents.cpp',
  'diff.cpp',
  'dump.cpp',
  'element_fields.cpp',
  'marks.cpp',
  'matching.cpp',
  'scene_checks.cpp',
  'scene_contents.cpp',
  'tile_grid.cpp',
  'tiled_checks.cpp',
  'tiled_contents.cpp',
  'used_files.cpp',
]
uses = ['formats', 'render']
libraries = []

sources = [
  'cut_files.cpp',
  'cutter.cpp',
  'picture_rows.cpp',
  'tile_budget.cpp',
  'tile_table.cpp',
]
uses = ['tiled']
libraries = []

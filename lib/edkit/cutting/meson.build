sources = [
  'cutter.cpp',
  'map_file.cpp',
  'picture_rows.cpp',
  'sheet_file.cpp',
  'sheet_record.cpp',
  'tile_budget.cpp',
  'tile_table.cpp',
]
uses = ['tiled']
libraries = []

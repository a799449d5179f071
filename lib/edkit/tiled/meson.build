sources = [
  'art.cpp',
  'cells.cpp',
  'document.cpp',
  'drawing.cpp',
  'element.cpp',
  'normalise.cpp',
  'paths.cpp',
  'placement.cpp',
  'reader.cpp',
  'references.cpp',
  'tileset_reader.cpp',
  'values.cpp',
  'world.cpp',
  'syntax/cell_data.cpp',
  'syntax/json_parser.cpp',
  'syntax/json_writer.cpp',
  'syntax/recognise.cpp',
  'syntax/syntax.cpp',
  'syntax/tmx_parser.cpp',
  'syntax/tmx_writer.cpp',
]
uses = ['data', 'map']
libraries = [libdeflate, pcre2, pugixml, zstd]

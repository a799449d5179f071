sources = [
  'art.cpp',
  'cell_data.cpp',
  'cells.cpp',
  'document.cpp',
  'drawing.cpp',
  'element.cpp',
  'json.cpp',
  'json_parser.cpp',
  'json_writer.cpp',
  'paths.cpp',
  'placement.cpp',
  'reader.cpp',
  'references.cpp',
  'syntax.cpp',
  'tileset_reader.cpp',
  'tmx_parser.cpp',
  'tmx_writer.cpp',
  'values.cpp',
]
uses = ['map']
libraries = [libdeflate, nlohmann_json, pugixml, zstd]

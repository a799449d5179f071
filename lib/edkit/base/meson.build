sources = [
  'byte_reader.cpp',
  'depfile.cpp',
  'descriptor.cpp',
  'diagnostics.cpp',
  'files.cpp',
  'json.cpp',
  'location.cpp',
  'memory_disk.cpp',
  'parallel.cpp',
  'source.cpp',
  'staged_file.cpp',
  'suggestion.cpp',
  'system_disk.cpp',
  'text.cpp',
  'yaml.cpp',
]
uses = []
libraries = [fmt_headers, nlohmann_json, threads, yaml_cpp]

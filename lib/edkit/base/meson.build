sources = [
  'byte_reader.cpp',
  'depfile.cpp',
  'diagnostics.cpp',
  'files.cpp',
  'json.cpp',
  'location.cpp',
  'memory_disk.cpp',
  'parallel.cpp',
  'source.cpp',
  'suggestion.cpp',
  'system_disk.cpp',
  'text.cpp',
  'yaml.cpp',
  'posix/descriptor.cpp',
  'posix/interrupt_guard.cpp',
  'system/staged_file.cpp',
]
uses = []
libraries = [fmt_headers, nlohmann_json, threads, yaml_cpp]

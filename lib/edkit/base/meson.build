sources = [
  'byte_reader.cpp',
  'diagnostics.cpp',
  'files.cpp',
  'letter_case.cpp',
  'location.cpp',
  'memory_disk.cpp',
  'parallel.cpp',
  'path.cpp',
  'source.cpp',
  'suggestion.cpp',
  'system_disk.cpp',
  'text.cpp',
  'output/depfile.cpp',
  'posix/calls.cpp',
  'posix/descriptor.cpp',
  'posix/interrupt_guard.cpp',
  'system/staged_file.cpp',
]
uses = []
libraries = [fmt_headers, threads]

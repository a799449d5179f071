system = windows ? 'windows' : 'posix'
sources = [
  'byte_reader.cpp',
  'diagnostics.cpp',
  'files.cpp',
  'letter_case.cpp',
  'location.cpp',
  'losses.cpp',
  'memory_disk.cpp',
  'parallel.cpp',
  'path.cpp',
  'source.cpp',
  'suggestion.cpp',
  'system_disk.cpp',
  'text.cpp',
  'output/depfile.cpp',
  'output/mirror.cpp',
  'output/outputs.cpp',
  'output/replacing.cpp',
  'output/seal.cpp',
  'system/staged_file.cpp',
  system / 'calls.cpp',
  system / 'descriptor.cpp',
  system / 'interrupt_guard.cpp',
]
uses = []
libraries = [fmt_headers, libdeflate, threads]
if windows
  libraries += compiler.find_library('shlwapi')
endif

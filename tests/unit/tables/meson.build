sources = files(
  'disassembly_test.cpp',
)

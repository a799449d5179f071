sources = files(
  'colon_test.cpp',
  'decoder_test.cpp',
  'disassembly_test.cpp',
  'outline_test.cpp',
)

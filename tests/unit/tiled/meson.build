sources = files(
  'drawing_test.cpp',
  'reader_test.cpp',
  'syntax_test.cpp',
)

sources = files(
  'bits_test.cpp',
  'diagnostics_test.cpp',
  'files_test.cpp',
  'letter_case_test.cpp',
  'text_test.cpp',
)

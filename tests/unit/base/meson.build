sources = files(
  'bits_test.cpp',
  'diagnostics_test.cpp',
  'files_test.cpp',
  'letter_case_test.cpp',
  'outputs_test.cpp',
  'parallel_test.cpp',
  'text_test.cpp',
)

sources = files(
  'assembler_test.cpp',
  'verdicts_test.cpp',
)

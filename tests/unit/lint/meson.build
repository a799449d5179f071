sources = files(
  'rules_test.cpp',
  'suppressions_test.cpp',
)

sources = files(
  'editing_test.cpp',
  'fault_test.cpp',
  'fixed_test.cpp',
  'iol_test.cpp',
  'project_test.cpp',
  'round_trip_test.cpp',
  'script_test.cpp',
  'writer_test.cpp',
)

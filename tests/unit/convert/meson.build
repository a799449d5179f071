sources = files(
  'packing_test.cpp',
  'round_trip_test.cpp',
  'to_scene_test.cpp',
)

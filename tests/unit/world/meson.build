sources = files(
  'board_test.cpp',
  'image_test.cpp',
  'lumps_test.cpp',
)

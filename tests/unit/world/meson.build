sources = files(
  'image_test.cpp',
  'lumps_test.cpp',
)

sources = files(
  'blend_test.cpp',
  'decode_test.cpp',
  'font_test.cpp',
  'image_test.cpp',
  'png_test.cpp',
)
libraries = [zlib]

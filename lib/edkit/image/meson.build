sources = [
  'bmp.cpp',
  'decode.cpp',
  'font.cpp',
  'image.cpp',
  'image_cache.cpp',
  'jpeg.cpp',
  'pcx.cpp',
  'png.cpp',
  'png_writer.cpp',
  'sheet.cpp',
]
uses = ['base']
libraries = [freetype_headers, libdeflate, libjpeg, libpng]

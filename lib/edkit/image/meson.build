sources = [
  'aseprite/blending.cpp',
  'aseprite/painter.cpp',
  'aseprite/sprite.cpp',
  'blend.cpp',
  'bmp.cpp',
  'decode.cpp',
  'font.cpp',
  'gif.cpp',
  'image.cpp',
  'image_cache.cpp',
  'jpeg.cpp',
  'pcx.cpp',
  'png.cpp',
  'png_chunks.cpp',
  'png_writer.cpp',
  'sheet.cpp',
  'webp.cpp',
]
uses = ['base']
libraries = [freetype_headers, libdeflate, libgif, libjpeg, libpng, libwebp]

font_bytes = run_command('od', '-An', '-v', '-tx1', font, check: true).stdout().split()
configure_file(
  output: 'font_bytes.hpp',
  configuration: {'EDKIT_FONT': '"\\x' + '\\x'.join(font_bytes) + '"'},
)

sources = [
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
  'png_writer.cpp',
  'sheet.cpp',
  'webp.cpp',
  'whole_png.cpp',
]
uses = ['base']
libraries = [freetype, libdeflate, libgif, libjpeg, libpng, libwebp, zlib]

sources = files(
  'image.cpp',
)
uses = ['base']
libraries = [libjpeg, libpng]

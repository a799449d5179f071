sources = files(
  'elements.cpp',
  'image.cpp',
  'lumps.cpp',
)
uses = ['base']
libraries = []

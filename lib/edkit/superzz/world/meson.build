sources = [
  'appearance.cpp',
  'board_reader.cpp',
  'display.cpp',
  'elements.cpp',
  'image.cpp',
  'lumps.cpp',
]
uses = ['base', 'image']
libraries = []

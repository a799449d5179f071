sources = files(
  'converter.cpp',
)
uses = ['scene']
libraries = []

sources = [
  'analysis.cpp',
  'completion.cpp',
  'protocol.cpp',
  'hover.cpp',
  'names.cpp',
  'queries.cpp',
  'screens.cpp',
  'server.cpp',
  'symbols.cpp',
  'text_buffer.cpp',
]
uses = ['editor', 'lint']
libraries = [nlohmann_json]

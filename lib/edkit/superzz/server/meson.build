sources = [
  'analysis.cpp',
  'completion.cpp',
  'framing.cpp',
  'hover.cpp',
  'names.cpp',
  'queries.cpp',
  'screens.cpp',
  'server.cpp',
  'symbols.cpp',
  'text_buffer.cpp',
  'uri.cpp',
]
uses = ['editor', 'lint']
libraries = [nlohmann_json]

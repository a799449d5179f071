sources = [
  'assembler.cpp',
  'editor_lines.cpp',
  'expression.cpp',
  'instructions.cpp',
  'line.cpp',
  'mnemonics.cpp',
  'output.cpp',
  'pseudos.cpp',
  'scanner.cpp',
  'symbols.cpp',
]
uses = ['world']
libraries = []

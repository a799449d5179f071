sources = [
  'colon.cpp',
  'colon_arguments.cpp',
  'colon_commands.cpp',
  'description.cpp',
  'disassembly.cpp',
  'document.cpp',
  'instruction.cpp',
  'listing.cpp',
  'menu.cpp',
  'operand_check.cpp',
  'outline.cpp',
  'root.cpp',
  'spelling.cpp',
  'step.cpp',
  'step_reader.cpp',
  'survey.cpp',
  'tables.cpp',
  'which.cpp',
]
uses = ['assembler']
libraries = []

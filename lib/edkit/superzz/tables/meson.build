sources = [
  'colon.cpp',
  'colon_arguments.cpp',
  'colon_commands.cpp',
  'document.cpp',
  'instruction.cpp',
  'menu.cpp',
  'operand_check.cpp',
  'outline.cpp',
  'outline_builder.cpp',
  'root.cpp',
  'step.cpp',
  'step_reader.cpp',
  'tables.cpp',
  'which.cpp',
  'text/description.cpp',
  'text/disassembly.cpp',
  'text/listing.cpp',
  'text/spelling.cpp',
]
uses = ['assembler']
libraries = []

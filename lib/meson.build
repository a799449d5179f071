# Lowest first. Each module's meson.build sets `sources`, the modules it `uses` and its `libraries`.
module_names = [
  'base',
  'report',
  'image',
  'world',
  'assembler',
  'tables',
  'lint',
  'editor',
  'map',
  'render',
  'scene',
  'tiled',
  'formats',
  'convert',
  'inspect',
]

edkit_includes = include_directories('.')
modules = {}

foreach name : module_names
  if not fs.exists('edkit' / name / 'meson.build')
    continue
  endif
  subdir('edkit' / name)
  needs = libraries
  foreach used : uses
    needs += modules[used]
  endforeach
  archive = static_library(name, sources, include_directories: edkit_includes, dependencies: needs)
  modules += {
    name: declare_dependency(
      link_with: archive,
      include_directories: edkit_includes,
      dependencies: needs,
    ),
  }
endforeach

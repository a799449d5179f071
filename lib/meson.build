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
archives = []
all_libraries = []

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
  archives += archive
  all_libraries += libraries
  modules += {
    name: declare_dependency(
      link_with: archive,
      include_directories: edkit_includes,
      dependencies: needs,
    ),
  }

  not_headers = ['meson.build']
  foreach source : sources
    not_headers += fs.name(source)
  endforeach
  install_subdir(
    'edkit' / name,
    exclude_files: not_headers,
    install_dir: get_option('includedir') / 'edkit',
  )
endforeach

# Users get the modules as one library.
library = static_library('edkit', link_whole: archives, install: true)
import('pkgconfig').generate(
  library,
  description: 'Editor tables of Super ZZ Zero, tile scenes and tile maps',
)
meson.override_dependency(
  'edkit',
  declare_dependency(
    link_with: library,
    include_directories: edkit_includes,
    dependencies: all_libraries,
  ),
)

# Lowest first. Each module's meson.build sets `sources`, the modules it `uses` and its `libraries`.
module_folders = [
  'base',
  'data',
  'report',
  'image',
  'superzz/world',
  'superzz/assembler',
  'superzz/tables',
  'superzz/lint',
  'superzz/editor',
  'superzz/server',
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

foreach folder : module_folders
  name = folder.split('/')[-1]
  subdir('edkit' / folder)
  needs = libraries
  foreach used : uses
    needs += modules[used]
  endforeach
  paths = []
  foreach source : sources
    paths += 'edkit' / folder / source
  endforeach
  archive = static_library(name, paths, include_directories: edkit_includes, dependencies: needs)
  archives += archive
  all_libraries += libraries
  modules += {
    name: declare_dependency(
      link_with: archive,
      include_directories: edkit_includes,
      dependencies: needs,
    ),
  }

  install_subdir(
    'edkit' / folder,
    exclude_files: sources + ['meson.build'],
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
    dependencies: [all_libraries, freetype],
  ),
)

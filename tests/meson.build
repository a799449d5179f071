subdir('unit')
subdir('fuzz')

executable(
  'library',
  'bench/library.cpp',
  dependencies: modules['map_jobs'],
  build_by_default: false,
)

# These run the real executables, as a user would. `cli` comes in parts, which run side by side.
suites = {'project': 'project', 'golden': 'golden'}
foreach part : ['common'] + tool_modules.keys()
  suites += {part: 'cli' / part}
endforeach
foreach suite, folder : suites
  test(
    folder.split('/')[0],
    pytest,
    args: [meson.current_source_dir() / folder],
    env: {'EDKIT_BUILD': meson.project_build_root(), 'PYTHONDONTWRITEBYTECODE': '1'},
    depends: tool_targets + (suite == 'project' ? manual : []),
    suite: suite,
    priority: 1,
    timeout: 1800,
  )
endforeach

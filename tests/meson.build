subdir('unit')
subdir('fuzz')

# These run the real executables, as a user would.
pytest = find_program('pytest-3', 'pytest')
foreach suite : ['cli', 'golden', 'project']
  test(
    suite,
    pytest,
    args: [meson.current_source_dir() / suite],
    env: {'EDKIT_BUILD': meson.project_build_root(), 'PYTHONDONTWRITEBYTECODE': '1'},
    depends: tool_targets + (suite == 'project' ? manual : []),
    suite: suite,
    priority: 1,
    timeout: 900,
  )
endforeach

# The code under test is optimised; the tests themselves would only take longer to compile.
unoptimised = ['optimization=0']
test_main = static_library('test_main', 'main.cpp', override_options: unoptimised)

# A program for each module that has a folder here. Its meson.build sets `sources`, and any
# `libraries` that it needs.
foreach name : modules.keys()
  if not import('fs').is_dir(name)
    continue
  endif
  libraries = []
  subdir(name)
  test(
    name,
    executable(
      name + '_test',
      sources,
      link_with: test_main,
      dependencies: [modules[name], rapidcheck, libraries],
      override_options: unoptimised,
    ),
    env: {'RC_PARAMS': 'seed=1'},
    suite: 'unit',
    timeout: 300,
  )
endforeach

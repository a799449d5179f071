# Each target, with the highest module that it uses.
fuzz_targets = {
  'assembly': 'assembler',
  'bmp': 'image',
  'board': 'world',
  'compiled_scene': 'scene',
  'editor': 'editor',
  'iol': 'scene',
  'lumps': 'tables',
  'pcx': 'image',
  'scenario': 'editor',
  'scene_script': 'scene',
  'stm': 'render',
  'tables': 'lint',
  'tiled_json': 'convert',
  'tmx': 'convert',
  'yaml': 'base',
}

# Without libFuzzer a target still builds, and replays the inputs kept in inputs/NAME.
if get_option('fuzz')
  # Clang mangles one of fmt's templates unlike GCC, which built the system's library.
  driver = declare_dependency(link_args: '-fsanitize=fuzzer', link_whole: fmt_archive)
else
  driver = declare_dependency(link_with: static_library('replay', 'replay.cpp'))
endif

foreach name, module : fuzz_targets
  target = executable(
    name + '_fuzz',
    name + '.cpp',
    dependencies: [modules[module], driver, fmt, freetype],
    override_options: unoptimised,
  )
  test(
    name + '_fuzz',
    target,
    args: ['-runs=0', meson.current_source_dir() / 'inputs' / name],
    suite: 'fuzz',
  )
endforeach

# Header-only, so that no shared library has to be loaded for it.
spdlog_headers = declare_dependency(
  compile_args: '-DSPDLOG_FMT_EXTERNAL',
  dependencies: spdlog.partial_dependency(includes: true),
)

cli_archive = static_library(
  'cli',
  'cli/command_line.cpp',
  'cli/completion.cpp',
  'cli/console.cpp',
  'cli/heap.cpp',
  'cli/interrupt_guard.cpp',
  'cli/job.cpp',
  'cli/numbers.cpp',
  'cli/tool.cpp',
  cpp_args: '-DEDKIT_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [modules['report'], cli11, spdlog_headers],
)

tool_link_args = ['-Wl,--gc-sections']
tool_objects = []
if static
  tool_link_args += ['-static-libstdc++', '-static-libgcc']
  tool_objects += static_library(
    'fmt_library',
    'cli/fmt_library.cpp',
    dependencies: fmt,
  ).extract_all_objects(recursive: false)
endif

# Even loading the C library is a fifth of drawing a small map, so stm2png takes no shared library
# if it can. It names the archives by path, or Meson would add those that only other tools need.
self_contained = static and get_option('b_sanitize') == 'none' and compiler.links(
  'int main() {}',
  args: '-static-pie',
  name: 'self-contained programs',
)
self_contained_linking = {
  'link_args': ['-Wl,--gc-sections', '-static-pie', cli_archive.full_path(), library.full_path()],
  'link_depends': [cli_archive, library],
  'include_directories': edkit_includes,
  'dependencies': [
    fmt.partial_dependency(includes: true),
    libdeflate,
    libjpeg,
    libpng,
    pugixml,
    threads,
    yaml_cpp,
    zlib,
    zstd,
  ],
}

# Each tool, with the highest modules that it uses.
tool_modules = {
  'edasm': ['tables'],
  'edlint': ['lint'],
  'edrun': ['editor'],
  'stm2png': ['formats', 'render'],
  'scenec': ['inspect'],
  'prefabdump': ['scene'],
}

tool_targets = []
foreach name, uses : tool_modules
  needs = [modules['report']]
  foreach used : uses
    needs += modules[used]
  endforeach
  linking = {'link_with': cli_archive, 'link_args': tool_link_args, 'dependencies': needs}
  tool = executable(
    name,
    name + '.cpp',
    objects: tool_objects,
    install: true,
    kwargs: name == 'stm2png' and self_contained ? self_contained_linking : linking,
  )
  meson.override_find_program(name, tool)
  tool_targets += tool

  completions = {
    'bash': [name + '.bash', 'bash-completion/completions'],
    'zsh': ['_' + name, 'zsh/vendor-completions'],
  }
  foreach shell, place : meson.can_run_host_binaries() ? completions : {}
    custom_target(
      output: place[0],
      command: [tool, '--completion', shell],
      capture: true,
      install: true,
      install_dir: get_option('datadir') / place[1],
    )
  endforeach
endforeach
alias_target('all-tools', tool_targets)

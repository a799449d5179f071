project(
  'edkit',
  'cpp',
  version: '0.2.0',
  meson_version: '>= 1.0.0',
  default_options: [
    'cpp_std=c++20',
    'buildtype=custom',
    'optimization=2',
    'debug=false',
    'warning_level=3',
    # Most of the compiler's time, and clang-tidy's, goes into library headers.
    'unity=on',
    'unity_size=1000',
  ],
)

compiler = meson.get_compiler('cpp')

add_project_arguments(
  compiler.get_supported_arguments(
    '-Wconversion',
    '-Wshadow',
    # Members left out of a braced list take their defaults, which is the point of leaving them out.
    '-Wno-missing-field-initializers',
    # Equal input gives equal bytes on every processor.
    '-ffp-contract=off',
    '-ffunction-sections',
    # Or position-independent code would not inline a function that has external linkage.
    '-fno-semantic-interposition',
  ),
  language: 'cpp',
)

# Loading shared libraries takes longer than drawing a small map.
static = get_option('static_tools')

cli11 = dependency('CLI11')
fmt = dependency('fmt')
freetype = dependency('freetype2', include_type: 'system')
libdeflate = dependency('libdeflate', static: static)
# giflib has a pkg-config file only in some distributions.
libgif = compiler.find_library('gif', has_headers: 'gif_lib.h', static: static)
libjpeg = dependency('libjpeg', static: static)
libpng = dependency('libpng', static: static, include_type: 'system')
minizip = dependency('minizip', static: static, include_type: 'system')
libwebp = dependency('libwebp', static: static)
nlohmann_json = dependency('nlohmann_json')
pcre2 = dependency('libpcre2-8', static: static)
pugixml = dependency('pugixml', static: static)
spdlog = dependency('spdlog')
threads = dependency('threads')
yaml_cpp = dependency('yaml-cpp', static: static)
zlib = dependency('zlib', static: static)
zstd = dependency('libzstd', static: static)

# The shared fmt would bring in the shared C++ runtime, so it is used in its header-only form.
fmt_headers = declare_dependency(
  compile_args: '-DFMT_HEADER_ONLY',
  dependencies: fmt.partial_dependency(includes: true),
)
# FreeType stays shared, and only the programs that draw text link it.
freetype_headers = freetype.partial_dependency(compile_args: true, includes: true)

subdir('lib')
subdir('tools')
subdir('man')
install_data('share/edkit/scene.schema.json', install_dir: get_option('datadir') / 'edkit')
if get_option('tests') and not meson.is_subproject()
  subdir('tests')
endif

#include "edkit/formats/table.hpp"

#include <algorithm>

#include "edkit/base/text.hpp"
#include "edkit/formats/foreign_files.hpp"
#include "edkit/formats/loader.hpp"
#include "edkit/formats/tiled_files.hpp"
#include "edkit/image/aseprite/sprite.hpp"
#include "edkit/ldtk/project.hpp"
#include "edkit/promotion/project.hpp"
#include "edkit/scene/compiled/compiled.hpp"
#include "edkit/tiled/reader.hpp"

namespace edkit::formats {
namespace {

std::vector<Entry> find_layer(Loader& /*loader*/, const Path& file, Diagnostics& /*diagnostics*/) {
  return {file_entry(file, [file](Diagnostics&) { return BareLayers{{file}}; })};
}

std::vector<Entry> find_list(Loader& /*loader*/, const Path& file, Diagnostics& /*diagnostics*/) {
  return {file_entry(file, [file](Diagnostics&) { return ObjectList{file}; })};
}

std::vector<Entry> find_scenes(Loader& loader, const Path& file, Diagnostics& diagnostics) {
  return loader.scenes_in(file, diagnostics);
}

bool starts_a_layer(std::string_view contents) {
  return contents.starts_with("STMP");
}

const std::vector<Format>& all_formats() {
  static const std::vector<Format> table{
      {{".stm"}, {}, starts_a_layer, Role::layer, find_layer},
      {{".iol"}, {}, nullptr, Role::part, find_list},
      {{".f"}, {}, nullptr, Role::script, find_scenes},
      {{}, {".json", ".yaml", ".yml"}, scene::states_compiled_format, Role::product, find_scenes},
      {{".tmx", ".tmj"}, {".json", ".xml"}, tiled::starts_a_map, Role::map, find_tiled_map},
      {{".ldtk"}, {".json"}, ldtk::starts_a_project, Role::map, find_ldtk},
      {{".ldtkl"}, {}, nullptr, Role::part, find_ldtk_level},
      {{".pmp"}, {}, promotion::starts_a_project, Role::map, find_promotion},
      {{".aseprite"}, {".ase"}, image::aseprite::starts_a_sprite, Role::product, find_aseprite},
      {{".world"}, {}, nullptr, Role::world, find_tiled_world},
  };
  return table;
}

bool ends_in(const Path& file, std::span<const std::string_view> endings) {
  return std::ranges::any_of(endings,
                             [&](std::string_view ending) { return file.ends_with(ending); });
}

template <class Test>
const Format* first_format(Test is_it) {
  const auto found = std::ranges::find_if(all_formats(), is_it);
  return found == all_formats().end() ? nullptr : &*found;
}

const Format* by_ending(const Path& file) {
  return first_format([&](const Format& format) { return ends_in(file, format.endings); });
}

/// The reader that can best say what is wrong with a file that nothing recognises.
const Format* likeliest(const Path& file, std::string_view contents, bool is_pipe) {
  const std::string_view start = trim(without_byte_order_mark(contents));
  if (file.ends_with(".ase")) return by_ending(".aseprite");
  if (scene::has_yaml_ending(file)) return by_ending(".f");
  if (start.starts_with('<') || start.starts_with('{') || file.ends_with(".json") ||
      file.ends_with(".xml")) {
    return by_ending(".tmx");
  }
  return is_pipe ? by_ending(".f") : nullptr;
}

}  // namespace

const Format* format_in_folder(const Path& file, const Files& files) {
  if (const Format* format = by_ending(file)) return format;
  std::optional<Bytes> contents;
  return first_format([&](const Format& format) {
    if (!ends_in(file, format.shared_endings)) return false;
    if (!contents) contents = files.peek(file);
    return format.recognises(text_of(*contents));
  });
}

const Format& format_of(const Path& file, Files& files) {
  if (const Format* format = by_ending(file)) return *format;
  const Bytes bytes = files.read(file);
  const std::string_view contents = text_of(bytes);
  const Format* format = first_format(
      [&](const Format& each) { return each.recognises != nullptr && each.recognises(contents); });
  if (format == nullptr) format = likeliest(file, contents, files.kind(file) == FileKind::stream);
  if (format != nullptr) return *format;
  throw InputError(
      Location::in_file(files.name_of(file)), "unknown-format",
      "this is not a map: give a Tiled map, a world, an LDtk or Pro Motion project, an Aseprite "
      "file, an .stm file, a scene, or a folder of them");
}

}  // namespace edkit::formats

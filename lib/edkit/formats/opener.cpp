#include "edkit/formats/opener.hpp"

#include <algorithm>
#include <utility>

#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"
#include "edkit/map/attributes.hpp"
#include "edkit/scene/drawing.hpp"
#include "edkit/tiled/drawing.hpp"

namespace edkit::formats {
namespace {

image::Rect pixels_of(image::Size cells, image::Size tile, const std::string& name) {
  const std::int64_t width = std::int64_t{cells.width} * tile.width;
  const std::int64_t height = std::int64_t{cells.height} * tile.height;
  if (std::max(width, height) > limits::picture_distance) {
    throw InputError(Location::in_file(name), "limit",
                     "a map of {} x {} pixels is past the limit of {} each way", width, height,
                     limits::picture_distance);
  }
  return {0, 0, static_cast<int>(width), static_cast<int>(height)};
}

}  // namespace

Format format_of(const Path& path, Files& files) {
  if (path.ends_with(".stm")) return Format::stm;
  if (scene::holds_scenes(path, files)) return Format::scene;
  if (tiled::is_map_file(path, files)) return Format::tiled;
  if (files.read_source(path).text().starts_with("STMP")) return Format::stm;
  if (files.kind(path) == FileKind::stream) return Format::scene;
  throw InputError(Location::in_file(files.name_of(path)), "unknown-format",
                   "this is not a map: expected an .stm file, a scene or a Tiled map");
}

Opener::Opener(image::ImageCache& images, Options options)
    : images_(&images), options_(std::move(options)), scenes_(images, options_.scenes) {}

std::vector<Entry> Opener::find(const Path& input, Diagnostics& diagnostics) {
  if (format_of(input, images_->files()) != Format::scene) {
    return {{input.stem().string(), input,
             [this, input](Diagnostics& found) { return open({&input, 1}, found); }}};
  }
  std::vector<Entry> entries;
  for (scene::SceneEntry& entry : scenes_.find(input, options_.scene_name, diagnostics)) {
    entries.push_back({std::move(entry.name), std::move(entry.file),
                       [this, read = std::move(entry.read)](Diagnostics& found) {
                         return draw_scene(read(found), found);
                       }});
  }
  return entries;
}

std::vector<Entry> Opener::find_all(std::span<const Path> inputs, Diagnostics& diagnostics) {
  std::vector<Entry> entries;
  for (const Path& input : inputs) {
    diagnostics.attempt(
        [&] { std::ranges::move(find(input, diagnostics), std::back_inserter(entries)); });
  }
  return entries;
}

map::Map Opener::open(std::span<const Path> inputs, Diagnostics& diagnostics) {
  Files& files = images_->files();
  for (const Path& input : inputs) {
    const Format format = format_of(input, files);
    const Location where = Location::in_file(files.name_of(input));
    if (format != Format::stm && inputs.size() > 1) {
      throw InputError(where, "not-a-layer", "only .stm files can be the layers of one picture");
    }
    if (format == Format::scene) {
      return draw_scene(scenes_.read(input, options_.scene_name, diagnostics), diagnostics);
    }
    if (options_.scene_name) {
      throw InputError(where, "unknown-scene", "this is a map, so it has no scene '{}'",
                       *options_.scene_name);
    }
    if (format == Format::tiled) return open_tiled(input, diagnostics);
  }
  return open_stm_layers(inputs, diagnostics);
}

map::Map Opener::open_stm_layers(std::span<const Path> inputs, Diagnostics& diagnostics) {
  Files& files = images_->files();
  map::Map map{.name = files.name_of(inputs.front())};
  if (!options_.stm) {
    throw InputError(Location::in_file(map.name), "no-tileset",
                     "an .stm file names no sheet and no tile size; give --tileset and --tile");
  }
  const StmLook& look = *options_.stm;
  map.grid.cell = look.tile;
  const map::TileRange tiles =
      map::cut_sheet(images_->get(look.tileset), look.tile, map::stm_tile_count, map.tiles);
  if (tiles.count == 0) {
    throw InputError(Location::in_file(files.name_of(look.tileset)), "narrow-sheet",
                     "the sheet is {} pixels wide, which is less than one tile of {}",
                     images_->size(look.tileset).width, look.tile.width);
  }
  if (const Path table = map::attributes_path(look.tileset);
      options_.with_attributes && files.is_file(table)) {
    map::set_attributes(map::read_tile_attributes(files, table), tiles, map.tiles);
  }
  for (const Path& input : inputs) {
    diagnostics.attempt([&] {
      auto cells =
          map::open_stm(files, input, {.flips = options_.flips, .tiles = tiles}, diagnostics);
      map.bounds = enclosing(map.bounds, pixels_of(cells->size(), look.tile, files.name_of(input)));
      map.layers.push_back({input.stem().string(), map::TileLayer{map.grid, std::move(cells)}});
    });
  }
  return map;
}

map::Map Opener::open_tiled(const Path& input, Diagnostics& diagnostics) {
  const tiled::ReadOptions options{.allow_missing = options_.scenes.allow_missing,
                                   .attribute_files = options_.with_attributes};
  return tiled::to_map(tiled::read_document(images_->files(), input, diagnostics, options),
                       *images_, diagnostics, options);
}

map::Map Opener::draw_scene(const scene::Scene& scene, Diagnostics& diagnostics) {
  // After an error, a scene may lack what drawing counts on.
  return diagnostics.has_errors() ? map::Map{}
                                  : scene::to_map(scene, *images_, diagnostics, options_.flips);
}

}  // namespace edkit::formats

#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "edkit/base/losses.hpp"
#include "edkit/bridge/notes.hpp"
#include "edkit/tiled/draw/art.hpp"

namespace edkit::bridge {

class BitmapImport;

/// What the parts of a conversion from Tiled share.
struct Import {
  const tiled::Document& document;
  image::ImageCache& images;
  tiled::Art& art;
  Losses& losses;
  scene::Scene& scene;
  /// The map's cell that becomes the scene's top-left corner.
  image::Point first_cell;
  /// By tileset, id, and whether it was seen in a layer.
  std::set<std::tuple<std::size_t, std::uint32_t, bool>> checked_tiles;
  /// The maps that the layers had when they were exported.
  std::vector<Path> noted_maps;
  /// The classes that differ from their prefabs in case, and have been reported.
  std::set<std::string> renamed_classes;

  /// Reports, once, what a tile that the map uses has and a scene cannot hold.
  void check_tile(const tiled::TileRef& tile, bool in_layer);
  /// Tells of what the tilesets hold that is no part of the map.
  void leave_tileset_extras() const;
};

/// `wanted`, or with a number before its ending if `is_taken` says so.
template <class IsTaken>
std::string unused_name(const Path& wanted, IsTaken is_taken) {
  const std::string stem = wanted.with_extension("").string();
  const std::string ending = wanted.extension().string();
  std::string name = stem + ending;
  for (int number = 2; is_taken(name); ++number)
    name = fmt::format("{}-{}{}", stem, number, ending);
  return name;
}

/// Calls `visit(place, gid)` for each cell that has a tile.
template <class Visit>
void for_each_tile(const tiled::Cells& cells, Visit visit) {
  cells.for_each_run(cells.bounds(), [&](image::Point place, std::span<const tiled::Gid> run) {
    for (const tiled::Gid gid : run) {
      if ((gid & tiled::gid_number) != 0) visit(place, gid);
      ++place.x;
    }
  });
}

void set_attribute(scene::Bitmap& bitmap, std::size_t tile, std::uint32_t word);

/// Makes the indexes rise, and stay in range, by changing as few as the order allows.
void spread_indexes(std::vector<scene::Layer>& layers);

/// Throws an `InputError` if a layer is too large to be made in memory.
void check_layer_size(image::Size size, const Location& where);

/// A user's name for something as one word that suits a file's name, of at most `longest` bytes.
std::string file_word(std::string_view name, std::size_t longest = 64);

/// A layer as an `.stm` file can hold it: one plain sheet, and no flip but the two mirrorings.
struct BuiltSheet {
  image::Image sheet;
  scene::TileAttributes attributes;
  std::vector<map::Cell> cells;
};

/// Makes a tile for each different thing that the cells of an orthogonal layer show. A tile that
/// is larger than a cell or has an offset is cut up, and drawn into the cells that it covers.
/// Empty if that takes more tiles than a map can number.
std::optional<BuiltSheet> build_sheet(std::span<const map::Cell> cells, image::Size size,
                                      std::span<const map::Tile> tiles, const map::Grid& grid,
                                      const Location& where);

/// Whether a layer becomes a layer of the scene: a tile layer that has tiles or came from a scene,
/// or an object layer that stands for a layer of another tile size.
bool is_scene_layer(const tiled::Layer& layer);

void leave_empty_layer(const tiled::Layer& layer, Losses& losses);

/// The layer's map, sheet and scroll; the caller sets its index and parallax. Empty if the whole
/// layer is a loss.
std::optional<scene::Layer> import_layer(const tiled::Layer& layer, NoteReader& notes,
                                         Import& import, BitmapImport& bitmaps);

/// Adds the prefabs that the map's notes list to the scene.
void import_prefabs(NoteReader& map_notes, Import& import);

/// Adds a tile object, or a point with a class, to the scene; and its prefab, if that is new.
/// `shift` goes from the object's coordinates to the scene's.
void import_object(const tiled::Object& object, map::Vector shift, Import& import,
                   BitmapImport& bitmaps);

}  // namespace edkit::bridge

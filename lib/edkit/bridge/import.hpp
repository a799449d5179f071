#pragma once

#include <set>
#include <string>
#include <tuple>

#include "edkit/base/losses.hpp"
#include "edkit/bridge/notes.hpp"
#include "edkit/tiled/draw/art.hpp"

namespace edkit::bridge {

/// What the parts of a conversion from Tiled share.
struct Import {
  const tiled::Document& document;
  image::ImageCache& images;
  tiled::Art& art;
  Losses& losses;
  scene::Scene& scene;
  /// The cell that becomes the scene's top-left one.
  image::Point first_cell;
  /// By tileset, id, and whether it was seen in a layer.
  std::set<std::tuple<std::size_t, std::uint32_t, bool>> checked_tiles;
  /// The prefabs that the map does not list, and that are made from its objects.
  std::set<std::string> made_prefabs;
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

/// Throws an `InputError` if a layer is too large to be made in memory.
void check_layer_size(image::Size size, const Location& where);

/// A user's name for something as one word that suits a file's name, of at most `longest` bytes.
std::string file_word(std::string_view name, std::size_t longest = 64);

}  // namespace edkit::bridge

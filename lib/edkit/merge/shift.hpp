#pragma once

#include <map>
#include <optional>
#include <utility>

#include "edkit/tiled/document.hpp"

namespace edkit::merge {

/// How far a resize moved the contents of a map.
struct Shift {
  /// In columns and rows.
  image::Point by;
  /// For each block of the old map: the landmarks that moved so, less those that moved otherwise.
  std::map<std::pair<int, int>, int> support;
  /// Nearly all landmarks moved so.
  bool is_general = true;

  /// Whether the surroundings of a cell of the old map moved by this offset. They did not if the
  /// designer also moved a part of the map by hand.
  bool holds_at(image::Point cell) const;
};

/// Finds the offset by landmarks: patches of cells, or else objects, that occur once in each map.
/// Empty if the maps do not show the offset.
std::optional<Shift> find_shift(const tiled::Document& before, const tiled::Document& after);

/// The size of a cell in the pixels that objects use. On an isometric map, objects count in tile
/// heights along both axes.
image::Size object_step(const tiled::Document& map);

}  // namespace edkit::merge

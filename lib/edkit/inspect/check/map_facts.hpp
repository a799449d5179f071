#pragma once

#include <optional>
#include <string>
#include <vector>

#include "edkit/base/files.hpp"
#include "edkit/tiled/document.hpp"

namespace edkit::inspect {

/// A tileset as one map has it.
struct TilesetUse {
  /// Equal for one tileset in different maps.
  std::string key;
  std::string name;
  bool is_shown = false;
  /// The map lists it and could do without it.
  bool is_unneeded = false;
  /// Set if it is unneeded, and embedded in a level.
  std::optional<Location> embedded_at;
};

/// What the checks across maps need to know of one.
struct MapFacts {
  /// Otherwise it holds automapping rules.
  bool is_level = true;
  /// Empty unless its cells fill a rectangle.
  image::Rect bounds;
  std::vector<Path> images;
  /// In the document's order.
  std::vector<TilesetUse> tilesets;
};

MapFacts facts_of(const tiled::Document& document, const Files& files);

}  // namespace edkit::inspect

#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "edkit/ship/atlas.hpp"
#include "edkit/tiled/document.hpp"

/// Decides which tiles of several maps are the same, and which tileset each goes into.
namespace edkit::ship {

/// A tile that a map shows, by itself or as a frame.
struct UsedTile {
  /// From a `PixelStore`.
  const image::Image* pixels = nullptr;
  /// Equal for tiles with the same class, properties and collision shapes.
  std::string description;
  /// Equal for tiles whose tilesets have the same settings, such as the offset.
  std::string settings;
  /// Each is a tile of the same map.
  std::vector<tiled::Frame> animation;

  // Where it went.
  std::size_t page = 0;
  std::uint32_t id = 0;
};

/// The tiles that a map shows, by their tileset in its document and their id there.
using UsedTiles = std::map<tiled::TileRef, UsedTile>;

/// A tileset that the packed maps share.
struct Page {
  std::string name;
  /// Without one it is a collection. That takes what no atlas can: a huge tile, and an animation
  /// that is too long or has frames of several sizes.
  std::optional<AtlasLayout> layout;
  /// By id.
  std::vector<const image::Image*> tiles;
};

/// Gives each tile its page and id. Tiles keep the order in which the maps first have them, and an
/// animation stays on one page.
std::vector<Page> pack_tiles(std::span<UsedTiles* const> maps);

}  // namespace edkit::ship

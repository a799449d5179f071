#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "edkit/base/location.hpp"
#include "edkit/image/image.hpp"
#include "edkit/tiled/document.hpp"

namespace edkit::ship {

/// Keeps each different picture once, so that equal pixels have one address. Safe to share between
/// threads.
class PixelStore {
 public:
  /// Whatever of `part` lies outside `sheet` is clear. A passed limit is reported at `where`.
  const image::Image* cut(const image::Image& sheet, image::Rect part, const Location& where);

 private:
  struct Hash {
    std::size_t operator()(const image::Image& picture) const;
  };

  std::mutex mutex_;
  std::unordered_set<image::Image, Hash> pictures_;
  std::uint64_t pixel_count_ = 0;
};

/// A sheet of tiles of one size. Each tile's edge is repeated outwards, so that a sample just
/// outside the tile takes the tile's colour and not a neighbour's.
struct AtlasLayout {
  static constexpr int extrusion = 1;

  image::Size tile;
  /// In columns and rows.
  image::Size grid;

  /// How many tiles of this size fit in the largest atlas. The result may be 0.
  static std::size_t capacity(image::Size tile);
  /// A layout that is about square. `count` is from 1 to the capacity.
  static AtlasLayout for_tiles(image::Size tile, std::size_t count);

  image::Size size() const;
  image::Image draw(std::span<const image::Image* const> tiles) const;
};

/// A tile that a map shows, by itself or as a frame.
struct UsedTile {
  /// From a `PixelStore`.
  const image::Image* pixels = nullptr;
  /// Equal for tiles with the same class, properties and collision shapes.
  std::string description;
  /// Equal for tiles whose tilesets have the same settings, such as the offset.
  std::string settings;
  /// Each frame is a tile of the same map.
  std::vector<tiled::Frame> animation;

  // Where `pack_tiles` put the tile.
  std::size_t page = 0;
  std::uint32_t id = 0;
};

/// The tiles that a map shows, by their tileset in its document and their id there.
using UsedTiles = std::map<tiled::TileRef, UsedTile>;

/// A tileset that the packed maps share.
struct Page {
  std::string name;
  /// A page with no layout is a collection, for what fits no atlas: a huge tile, or an animation
  /// that is too long or has frames of several sizes.
  std::optional<AtlasLayout> layout;
  /// By id.
  std::vector<const image::Image*> tiles;
};

/// Gives each tile its page and id. Tiles keep the order in which the maps first have them, and an
/// animation stays on one page.
std::vector<Page> pack_tiles(std::span<UsedTiles* const> maps);

}  // namespace edkit::ship

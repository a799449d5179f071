#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <unordered_set>

#include "edkit/base/location.hpp"
#include "edkit/image/image.hpp"

namespace edkit::ship {

/// Keeps each different picture once, so that equal pixels have one address. Safe to share between
/// threads.
class PixelStore {
 public:
  /// Whatever of `part` lies outside `sheet` is clear. `where` gets the blame for a limit.
  const image::Image* cut(const image::Image& sheet, image::Rect part, const Location& where);

 private:
  struct Hash {
    std::size_t operator()(const image::Image& picture) const;
  };

  std::mutex mutex_;
  std::unordered_set<image::Image, Hash> pictures_;
  std::uint64_t pixel_count_ = 0;
};

/// A sheet of tiles of one size. The edge of each is repeated outwards, so that a sample that falls
/// just outside a tile takes its colour and not its neighbour's.
struct AtlasLayout {
  static constexpr int extrusion = 1;

  image::Size tile;
  /// In columns and rows.
  image::Size grid;

  /// How many tiles of this size fit in the largest atlas. It may be none.
  static std::size_t capacity(image::Size tile);
  /// About square. `count` is from 1 to the capacity.
  static AtlasLayout for_tiles(image::Size tile, std::size_t count);

  image::Size size() const;
  image::Image draw(std::span<const image::Image* const> tiles) const;
};

}  // namespace edkit::ship

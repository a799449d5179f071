#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "edkit/image/geometry.hpp"
#include "edkit/map/cell.hpp"

namespace edkit::tiled {

/// A global tile id: a number that runs through all of a map's tilesets, under four flags.
/// Number 0 is no tile.
using Gid = std::uint32_t;

constexpr Gid flip_horizontal = 1U << 31;
constexpr Gid flip_vertical = 1U << 30;
/// Transposes the tile before the other flips. On a hexagonal map it turns it by 60 degrees.
constexpr Gid flip_diagonal = 1U << 29;
/// Means something only on a hexagonal map.
constexpr Gid turn_120_degrees = 1U << 28;
constexpr Gid gid_number = turn_120_degrees - 1;

/// For a map that is not hexagonal.
constexpr Gid gid_flags(map::Flips flips) {
  return ((flips & map::flip_horizontal) != 0 ? flip_horizontal : 0) |
         ((flips & map::flip_vertical) != 0 ? flip_vertical : 0) |
         ((flips & map::flip_transpose) != 0 ? flip_diagonal : 0);
}

/// The cells of a tile layer, whatever their encoding was. Cells outside the blocks are empty.
class Cells {
 public:
  /// The blocks of an infinite layer are squares of this side, and start at multiples of the side.
  static constexpr int block_side = 16;

  /// An infinite layer, to be filled by `paste`.
  Cells() = default;
  /// A finite layer, which is one block.
  Cells(image::Rect area, std::vector<Gid> gids);

  /// Adds a block only where there is a tile, so distant chunks cost nothing in between.
  void paste(image::Rect area, std::span<const Gid> gids);

  /// The box around all blocks, in columns and rows.
  image::Rect bounds() const { return bounds_; }
  /// How many cells the blocks hold.
  std::size_t stored() const { return blocks_.size() * block_size_.area(); }
  /// The cells of any area, row by row.
  std::vector<Gid> read(image::Rect area) const;
  Gid at(image::Point place) const { return read(image::Rect::at(place, {1, 1})).front(); }

  /// Calls `visit(first cell's place, gids)` for each row of each block, clipped to `area`.
  template <class Visit>
  void for_each_run(image::Rect area, Visit visit) const {
    const int leftmost = area.x - block_size_.width + 1;
    auto block = blocks_.lower_bound({area.y - block_size_.height + 1, leftmost});
    while (block != blocks_.end() && block->first.first < area.bottom()) {
      const image::Point corner{block->first.second, block->first.first};
      // A wide layer has many blocks on either side of a small area.
      if (corner.x < leftmost || corner.x >= area.right()) {
        block = blocks_.lower_bound({corner.x < leftmost ? corner.y : corner.y + 1, leftmost});
        continue;
      }
      const image::Rect part = intersection(area, image::Rect::at(corner, block_size_));
      for (int y = part.y; y < part.bottom(); ++y) {
        const image::Point first{part.x, y};
        visit(first, std::span{block->second}.subspan(index_of(first - corner),
                                                      static_cast<std::size_t>(part.width)));
      }
      ++block;
    }
  }

  /// Calls `visit(place, gid)` for each cell whose gid is not 0.
  template <class Visit>
  void for_each_tile(Visit visit) const {
    for_each_run(bounds_, [&](image::Point place, std::span<const Gid> run) {
      for (const Gid gid : run) {
        if (gid != 0) visit(place, gid);
        ++place.x;
      }
    });
  }

 private:
  std::size_t index_of(image::Point in_block) const {
    return image::Size{block_size_.width, in_block.y}.area() + static_cast<std::size_t>(in_block.x);
  }

  image::Size block_size_{block_side, block_side};
  image::Rect bounds_;
  /// Keyed by the block's top row, and then its left column.
  std::map<std::pair<int, int>, std::vector<Gid>> blocks_;
};

}  // namespace edkit::tiled

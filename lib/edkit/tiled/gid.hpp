#pragma once

#include <cstdint>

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

}  // namespace edkit::tiled

#pragma once

#include <cstddef>
#include <span>

#include "edkit/cutting/cutter.hpp"
#include "edkit/cutting/tile_table.hpp"

namespace edkit::cutting {

/// Where a tile was first seen.
struct TileOrigin {
  std::size_t picture = 0;
  image::Point corner;
};

/// The error for a cut with more than `max_tiles`. It names the rarest new tiles, and of those that
/// are equally rare, first the ones that nearly match another.
InputError too_many_tiles(const Result& cut, const TileTable& table,
                          std::span<const TileOrigin> origins, std::size_t max_tiles);

}  // namespace edkit::cutting

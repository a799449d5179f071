#pragma once

#include <span>

#include "edkit/map/map.hpp"

/// Decodes the sheets that a map's tiles hold `encoded`.
namespace edkit::map {

/// Leaves no tile encoded. `needed` has, for each tile, the part of its sheet that will be drawn.
/// The tile gets a sheet with at least that part, and its `source` moves to match. A damaged file
/// is an `InputError`.
void decode_tiles(std::span<Tile> tiles, std::span<const image::Rect> needed, unsigned threads);

}  // namespace edkit::map

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "edkit/base/location.hpp"
#include "edkit/map/map.hpp"
#include "edkit/scene/scene.hpp"

namespace edkit::bridge {

/// A layer as an `.stm` file can hold it: one plain sheet, and no flip but the two mirrorings.
struct BuiltSheet {
  image::Image sheet;
  scene::TileAttributes attributes;
  std::vector<map::Cell> cells;
};

/// Makes a tile for each different thing that the cells of an orthogonal layer show. A tile that
/// is larger than a cell or has an offset is cut up, and drawn into the cells that it covers.
/// Empty if that takes more tiles than a map can number.
std::optional<BuiltSheet> build_sheet(std::span<const map::Cell> cells, image::Size size,
                                      std::span<const map::Tile> tiles, const map::Grid& grid,
                                      const Location& where);

}  // namespace edkit::bridge

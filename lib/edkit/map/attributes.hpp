#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "edkit/base/files.hpp"
#include "edkit/map/map.hpp"

/// The tile attributes that go with a sheet: see edkit-stm(5).
namespace edkit::map {

/// The `.tad` file that would hold a sheet's tile attributes.
Path attributes_path(const Path& sheet);
/// A flag word for each tile, as far as the file goes.
std::vector<std::uint32_t> read_tile_attributes(Files& files, const Path& path,
                                                const Location& asked_by = {});
/// Gives the tiles of `range` the first words of `attributes`.
void set_attributes(std::span<const std::uint32_t> attributes, TileRange range,
                    std::vector<Tile>& tiles);

}  // namespace edkit::map

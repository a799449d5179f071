#pragma once

#include <cstddef>
#include <cstdint>

namespace edkit::limits {

/// Cells in all layers of a map that is made from another editor's file, or from a picture.
constexpr std::uint64_t built_cells = std::uint64_t{1} << 25;

/// Tilesets of such a map. A sheet gives one for each offset at which its tiles lie off the grid.
constexpr std::size_t built_tilesets = 4096;

}  // namespace edkit::limits

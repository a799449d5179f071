#pragma once

#include <cstdint>

namespace edkit::limits {

/// Parts that the tiles of an LDtk level's entities are cut into, to repeat them or to crop them.
constexpr std::uint64_t entity_pieces = std::uint64_t{1} << 18;

/// The highest value in an IntGrid layer.
constexpr int int_grid_value = 65'535;

}  // namespace edkit::limits

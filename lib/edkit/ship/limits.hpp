#pragma once

#include <cstdint>

#include "edkit/base/limits.hpp"

namespace edkit::limits {

/// Pixels along either side of an atlas, which any graphics card takes as one texture.
constexpr int atlas_side = 4096;

/// Pixels of all the different tiles that one run packs: 16 full atlases.
constexpr std::uint64_t packed_pixels = std::uint64_t{1} << 28;

/// Memory for the properties that the parts of one map inherit from classes and tiles.
constexpr std::uint64_t inherited_bytes = 256 * mebibyte;

}  // namespace edkit::limits

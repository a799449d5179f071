#pragma once

#include <cstdint>

namespace edkit::limits {

/// Pixels that are unpacked or composited for one use of an Aseprite file.
constexpr std::uint64_t sprite_pixels = std::uint64_t{1} << 28;

/// Its frames times its layers.
constexpr std::uint64_t sprite_cels = std::uint64_t{1} << 20;

}  // namespace edkit::limits

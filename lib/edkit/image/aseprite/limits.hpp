#pragma once

#include <cstdint>

namespace edkit::limits {

/// Pixels that are unpacked or composited for one use of an Aseprite file.
constexpr std::uint64_t sprite_pixels = std::uint64_t{1} << 28;

/// A sprite's frames times its layers.
constexpr std::uint64_t sprite_cels = std::uint64_t{1} << 20;

/// Bytes of memory for a sprite's user data, tags and slices as properties and objects.
constexpr std::uint64_t sprite_annotations = std::uint64_t{1} << 27;

}  // namespace edkit::limits

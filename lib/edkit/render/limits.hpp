#pragma once

#include <cstddef>
#include <cstdint>

namespace edkit::limits {

/// Milliseconds of a loop without `--duration`, unless a single tile's animation is longer.
constexpr std::uint64_t loop_milliseconds = 60'000;

/// Frames of an animated picture.
constexpr std::size_t animation_frames = 10'000;

/// Maps that are images in one another.
constexpr int map_image_depth = 16;

}  // namespace edkit::limits

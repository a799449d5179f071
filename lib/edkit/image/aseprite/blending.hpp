#pragma once

#include <optional>
#include <span>

#include "edkit/image/blend.hpp"

/// Aseprite's blending. It rounds in its own way, which an exact picture must follow.
namespace edkit::image::aseprite {

/// `a * b / 255`, rounded. Either may be negative.
constexpr int scaled(int a, int b) {
  const int product = (a * b) + 128;
  return (product + (product >> 8)) >> 8;
}

/// Empty for a mode that only Aseprite has.
std::optional<BlendMode> shared_mode(unsigned mode);

/// Blends each pixel of `source` onto the same pixel of `below`, which is at least as long.
void blend_cel_row(unsigned mode, std::span<const Rgba> source, std::span<Rgba> below, int opacity);

}  // namespace edkit::image::aseprite

#pragma once

#include <cstdint>
#include <span>

#include "edkit/image/color.hpp"

/// The separable blend modes of W3C's "Compositing and Blending", and `add`.
namespace edkit::image {

enum class BlendMode : std::uint8_t {
  normal,
  add,
  multiply,
  screen,
  overlay,
  darken,
  lighten,
  color_dodge,
  color_burn,
  hard_light,
  soft_light,
  difference,
  exclusion,
};

/// The mode's function for one channel of two opaque colours. Each product and quotient is rounded
/// to nearest.
std::uint8_t blend_channel(BlendMode mode, std::uint8_t source, std::uint8_t below);

/// Blends each pixel of `source` onto the same pixel of `below`, which is at least as long. `add`
/// sums the premultiplied channels, alpha too. `opacity` mixes the result with what was there.
void blend_row(BlendMode mode, std::span<const Rgba> source, std::span<Rgba> below,
               std::uint8_t opacity = 255);

}  // namespace edkit::image

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "edkit/image/color.hpp"

/// The blend modes of W3C's "Compositing and Blending", and a few more. Tiled and Aseprite agree on
/// what a mode does to opaque colours, but each treats translucent colours in its own way.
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
  // Only Aseprite has these.
  subtract,
  divide,
  hue,
  saturation,
  color,
  luminosity,
};

/// In the order of `BlendMode`, and as Tiled spells the modes that it has.
constexpr auto blend_mode_names = std::to_array<std::string_view>(
    {"normal", "add", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge",
     "color-burn", "hard-light", "soft-light", "difference", "exclusion", "subtract", "divide",
     "hue", "saturation", "color", "luminosity"});

constexpr bool is_in_tiled(BlendMode mode) {
  return mode <= BlendMode::exclusion;
}

/// Whether the mode blends each channel by itself.
constexpr bool is_separable(BlendMode mode) {
  return mode < BlendMode::hue;
}

// Each function blends each pixel of `source` onto the same pixel of `below`, which is at least as
// long.

/// As Tiled does: `add` sums the premultiplied channels, alpha too, and `opacity` mixes the result
/// with what was there.
void blend_row(BlendMode mode, std::span<const Rgba> source, std::span<Rgba> below,
               std::uint8_t opacity = 255);
/// As Aseprite does, with the same rounding.
void blend_cel_row(BlendMode mode, std::span<const Rgba> source, std::span<Rgba> below,
                   int opacity);

}  // namespace edkit::image

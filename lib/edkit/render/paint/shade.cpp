#include "edkit/render/paint/shade.hpp"

#include <algorithm>

#include "edkit/base/vectorized.hpp"

namespace edkit::render {
namespace {

using image::Rgba;

constexpr std::uint8_t times(unsigned a, unsigned b) {
  return static_cast<std::uint8_t>(image::product(a, b));
}

/// Tiled lays a pixel on white before multiplying, so a translucent pixel comes out lighter.
EDKIT_VECTORIZED void apply_tint(std::span<Rgba> pixels, Rgba tint) {
  for (Rgba& pixel : pixels) {
    const auto on_white = [&](unsigned channel) {
      return times(channel, pixel.a) + 255U - pixel.a;
    };
    pixel = {times(on_white(pixel.r), tint.r), times(on_white(pixel.g), tint.g),
             times(on_white(pixel.b), tint.b), times(pixel.a, tint.a)};
  }
}

/// A pixel that ends up clear loses its colour, as in a decoded sheet.
EDKIT_VECTORIZED void apply_opacity(std::span<Rgba> pixels, std::uint8_t opacity) {
  for (Rgba& pixel : pixels) {
    const std::uint32_t word = image::word_of(pixel);
    const std::uint32_t alpha = times(word >> 24, opacity);
    image::set_word(pixel, alpha == 0 ? 0 : (word & ~image::alpha_bits) | (alpha << 24));
  }
}

std::uint8_t quantize_opacity(double opacity) {
  const auto steps = static_cast<unsigned>(opacity > 0 ? std::min(opacity, 1.0) * 256 : 0);
  return static_cast<std::uint8_t>(steps * 255 / 256);
}

}  // namespace

Rgba multiply(Rgba a, Rgba b) {
  return {times(a.r, b.r), times(a.g, b.g), times(a.b, b.b), times(a.a, b.a)};
}

Shade::Shade(double opacity, Rgba tint) : opacity_(quantize_opacity(opacity)), tint_(tint) {}

Shade::Shade(const map::Layer& layer) : Shade(layer.opacity, layer.tint) {
  mode_ = layer.blend;
}

Shade Shade::for_shapes() const {
  Shade plain{1, white};
  plain.opacity_ = opacity_;
  return plain;
}

void Shade::blend(std::span<Rgba> pixels, std::span<Rgba> below) const {
  if (tint_ != white) apply_tint(pixels, tint_);
  image::blend_row(mode_, pixels, below, opacity_);
}

void Shade::apply(std::span<Rgba> pixels) const {
  if (tint_ != white) apply_tint(pixels, tint_);
  if (!changes_nothing()) apply_opacity(pixels, opacity_);
}

}  // namespace edkit::render

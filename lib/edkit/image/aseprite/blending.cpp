#include "edkit/image/aseprite/blending.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace edkit::image::aseprite {
namespace {

constexpr unsigned hue_mode = 12;
constexpr unsigned saturation_mode = 13;
constexpr unsigned color_mode = 14;
constexpr unsigned luminosity_mode = 15;
constexpr unsigned add_mode = 16;
constexpr unsigned subtract_mode = 17;
constexpr unsigned divide_mode = 18;

constexpr std::uint8_t as_byte(int value) {
  return static_cast<std::uint8_t>(value);
}

/// A colour from 0 to 1, with the operations of W3C's "Compositing and Blending".
struct Shade {
  std::array<double, 3> channels;

  static Shade of(Rgba color) { return {{color.r / 255.0, color.g / 255.0, color.b / 255.0}}; }
  double least() const { return std::ranges::min(channels); }
  double most() const { return std::ranges::max(channels); }
  double saturation() const { return most() - least(); }
  double luminosity() const {
    return (0.3 * channels[0]) + (0.59 * channels[1]) + (0.11 * channels[2]);
  }

  Shade with_saturation(double wanted) const {
    Shade result = *this;
    for (double& c : result.channels)
      c = saturation() > 0 ? (c - least()) * wanted / saturation() : 0;
    return result;
  }

  Shade with_luminosity(double wanted) const {
    Shade result = *this;
    for (double& c : result.channels) c += wanted - luminosity();
    const double middle = result.luminosity();
    const double low = result.least();
    const double high = result.most();
    for (double& c : result.channels) {
      if (low < 0 && middle > low) c = middle + ((c - middle) * middle / (middle - low));
      if (high > 1 && high > middle) c = middle + ((c - middle) * (1 - middle) / (high - middle));
    }
    return result;
  }
};

Shade mixed_shade(unsigned mode, Shade source, Shade below) {
  if (mode == luminosity_mode) return below.with_luminosity(source.luminosity());
  if (mode == hue_mode) source = source.with_saturation(below.saturation());
  if (mode == saturation_mode) source = below.with_saturation(source.saturation());
  return source.with_luminosity(below.luminosity());
}

std::uint8_t mixed_channel(unsigned mode, std::uint8_t source, std::uint8_t below) {
  if (mode == subtract_mode) return as_byte(std::max(0, below - source));
  // Dividing by a colour is dodging with its opposite.
  if (mode == divide_mode)
    return blend_channel(BlendMode::color_dodge, as_byte(255 - source), below);
  return blend_channel(*shared_mode(mode), source, below);
}

/// The source with the colour that the mode's function gives.
Rgba recolored(unsigned mode, Rgba source, Rgba below) {
  if (mode == hue_mode || mode == saturation_mode || mode == color_mode ||
      mode == luminosity_mode) {
    const auto [r, g, b] = mixed_shade(mode, Shade::of(source), Shade::of(below)).channels;
    const auto truncated = [](double c) { return as_byte(static_cast<int>(255 * c)); };
    return {truncated(r), truncated(g), truncated(b), source.a};
  }
  return {mixed_channel(mode, source.r, below.r), mixed_channel(mode, source.g, below.g),
          mixed_channel(mode, source.b, below.b), source.a};
}

/// The source's alpha includes the opacity, and neither colour is clear.
Rgba over(Rgba source, Rgba below) {
  if (source.a == 255) return source;
  const int alpha = source.a + below.a - scaled(source.a, below.a);
  const auto mix = [&](int top, int bottom) {
    return as_byte(bottom + ((top - bottom) * source.a / alpha));
  };
  return {mix(source.r, below.r), mix(source.g, below.g), mix(source.b, below.b), as_byte(alpha)};
}

Rgba between(Rgba from, Rgba to, int amount) {
  const auto mix = [&](int a, int b) { return as_byte(a + scaled(b - a, amount)); };
  return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a, to.a)};
}

}  // namespace

std::optional<BlendMode> shared_mode(unsigned mode) {
  using enum BlendMode;
  constexpr std::array first{normal,     multiply,   screen,      overlay,
                             darken,     lighten,    color_dodge, color_burn,
                             hard_light, soft_light, difference,  exclusion};
  if (mode < first.size()) return first[mode];
  return mode == add_mode ? std::optional{add} : std::nullopt;
}

void blend_cel_row(unsigned mode, std::span<const Rgba> source, std::span<Rgba> below,
                   int opacity) {
  Rgba* target = below.data();
  for (Rgba pixel : source) {
    Rgba& ground = *target++;
    pixel.a = as_byte(scaled(pixel.a, opacity));
    if (pixel.a == 0) continue;
    if (ground.a == 0) {
      ground = pixel;
    } else if (mode == 0) {
      ground = over(pixel, ground);
    } else {
      const Rgba mixed = over(recolored(mode, pixel, ground), ground);
      ground =
          between(between(over(pixel, ground), mixed, ground.a), mixed, scaled(ground.a, pixel.a));
    }
  }
}

}  // namespace edkit::image::aseprite

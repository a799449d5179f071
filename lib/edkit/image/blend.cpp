#include "edkit/image/blend.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace edkit::image {
namespace {

constexpr int screen(int s, int d) {
  return s + d - product(s, d);
}

constexpr int hard_light(int s, int d) {
  return s < 128 ? product(2 * s, d) : screen((2 * s) - 255, d);
}

constexpr int color_dodge(int s, int d) {
  const int room = 255 - s;
  if (d == 0) return 0;
  return d >= room ? 255 : ((255 * d) + (room / 2)) / room;
}

int soft_light(int source, int below) {
  const double s = source / 255.0;
  const double d = below / 255.0;
  const double lifted = d <= 0.25 ? ((((16 * d) - 12) * d) + 4) * d : std::sqrt(d);
  const double result = d + (((2 * s) - 1) * (s <= 0.5 ? d * (1 - d) : lifted - d));
  return static_cast<int>(std::lround(result * 255));
}

/// The mode's function for one channel of two opaque colours: the source `s` and the backdrop `d`.
int blended(BlendMode mode, int s, int d) {
  switch (mode) {
    case BlendMode::add: return std::min(s + d, 255);
    case BlendMode::multiply: return product(s, d);
    case BlendMode::screen: return screen(s, d);
    case BlendMode::overlay: return hard_light(d, s);
    case BlendMode::darken: return std::min(s, d);
    case BlendMode::lighten: return std::max(s, d);
    case BlendMode::color_dodge: return color_dodge(s, d);
    case BlendMode::color_burn: return 255 - color_dodge(255 - s, 255 - d);
    case BlendMode::hard_light: return hard_light(s, d);
    case BlendMode::soft_light: return soft_light(s, d);
    case BlendMode::difference: return std::abs(s - d);
    case BlendMode::exclusion: return s + d - (2 * product(s, d));
    case BlendMode::subtract: return std::max(d - s, 0);
    case BlendMode::divide: return color_dodge(255 - s, d);
    default: return s;
  }
}

Rgba blend_as_tiled(BlendMode mode, Rgba source, Rgba below, int opacity) {
  // Alphas count in 255ths of 255ths, and premultiplied channels in 255ths of those.
  constexpr int full = 255 * 255;
  const int a = source.a;
  const int b = below.a;
  const auto faded = [&](std::int64_t result, std::int64_t ground) {
    return (result * opacity) + (ground * (255 - opacity));
  };
  const bool adds = mode == BlendMode::add;
  const int ground = 255 * b;
  const int covered = adds ? std::min(255 * (a + b), full) : (255 * (a + b)) - (a * b);
  const std::int64_t alpha = faded(covered, ground);
  if (2 * alpha < full) return {};
  const auto channel = [&](int s, int d) {
    const int result =
        adds ? 255 * std::min((a * s) + (b * d), full)
             : (a * b * blended(mode, s, d)) + (a * (255 - b) * s) + (b * (255 - a) * d);
    const int under = ground * d;
    return static_cast<std::uint8_t>((faded(result, under) + (alpha / 2)) / alpha);
  };
  return {channel(source.r, below.r), channel(source.g, below.g), channel(source.b, below.b),
          static_cast<std::uint8_t>((alpha + (full / 2)) / full)};
}

constexpr std::uint8_t as_byte(int value) {
  return static_cast<std::uint8_t>(value);
}

/// `a * b / 255` with Aseprite's rounding, which differs from `product` for a negative factor.
constexpr int scaled(int a, int b) {
  const int whole = (a * b) + 128;
  return (whole + (whole >> 8)) >> 8;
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

/// The source with the colour that the mode's function gives.
Rgba recolored(BlendMode mode, Rgba source, Rgba below) {
  if (is_separable(mode)) {
    return {as_byte(blended(mode, source.r, below.r)), as_byte(blended(mode, source.g, below.g)),
            as_byte(blended(mode, source.b, below.b)), source.a};
  }
  const Shade top = Shade::of(source);
  const Shade bottom = Shade::of(below);
  Shade mixed = mode == BlendMode::luminosity ? bottom : top;
  if (mode == BlendMode::hue) mixed = top.with_saturation(bottom.saturation());
  if (mode == BlendMode::saturation) mixed = bottom.with_saturation(top.saturation());
  const auto [r, g, b] =
      mixed.with_luminosity((mode == BlendMode::luminosity ? top : bottom).luminosity()).channels;
  const auto truncated = [](double c) { return as_byte(static_cast<int>(255 * c)); };
  return {truncated(r), truncated(g), truncated(b), source.a};
}

/// Aseprite's normal blend. The source's alpha includes the opacity, and neither colour is clear.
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

void blend_row(BlendMode mode, std::span<const Rgba> source, std::span<Rgba> below,
               std::uint8_t opacity) {
  for (std::size_t x = 0; x < source.size(); ++x) {
    if (source[x].a != 0) below[x] = blend_as_tiled(mode, source[x], below[x], opacity);
  }
}

void blend_cel_row(BlendMode mode, std::span<const Rgba> source, std::span<Rgba> below,
                   int opacity) {
  Rgba* target = below.data();
  for (Rgba pixel : source) {
    Rgba& ground = *target++;
    pixel.a = as_byte(scaled(pixel.a, opacity));
    if (pixel.a == 0) continue;
    if (ground.a == 0) {
      ground = pixel;
    } else if (mode == BlendMode::normal) {
      ground = over(pixel, ground);
    } else {
      const Rgba mixed = over(recolored(mode, pixel, ground), ground);
      ground =
          between(between(over(pixel, ground), mixed, ground.a), mixed, scaled(ground.a, pixel.a));
    }
  }
}

}  // namespace edkit::image

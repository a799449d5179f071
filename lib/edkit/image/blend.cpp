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

int blended(BlendMode mode, int s, int d) {
  switch (mode) {
    case BlendMode::normal: break;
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
  }
  return s;
}

Rgba blend_pixel(BlendMode mode, Rgba source, Rgba below, int opacity) {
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

}  // namespace

std::uint8_t blend_channel(BlendMode mode, std::uint8_t source, std::uint8_t below) {
  return static_cast<std::uint8_t>(blended(mode, source, below));
}

void blend_row(BlendMode mode, std::span<const Rgba> source, std::span<Rgba> below,
               std::uint8_t opacity) {
  for (std::size_t x = 0; x < source.size(); ++x) {
    if (source[x].a != 0) below[x] = blend_pixel(mode, source[x], below[x], opacity);
  }
}

}  // namespace edkit::image

#include "edkit/image/blend.hpp"

#include <doctest/doctest.h>

namespace edkit::image {
namespace {

Rgba blended(BlendMode mode, Rgba source, Rgba below, std::uint8_t opacity = 255) {
  blend_row(mode, {&source, 1}, {&below, 1}, opacity);
  return below;
}

}  // namespace

TEST_CASE("each blend mode has one formula for opaque colours, in Tiled and in Aseprite") {
  // The source is 0.8 and the ground 0.4.
  const auto channel = [](BlendMode mode) {
    const Rgba source{204, 0, 0, 255};
    Rgba below{102, 0, 0, 255};
    const Rgba in_tiled = blended(mode, source, below);
    blend_cel_row(mode, {&source, 1}, {&below, 1}, 255);
    CHECK(below == in_tiled);
    return int{below.r};
  };
  CHECK(channel(BlendMode::add) == 255);
  CHECK(channel(BlendMode::multiply) == 82);
  CHECK(channel(BlendMode::screen) == 224);
  CHECK(channel(BlendMode::overlay) == 163);
  CHECK(channel(BlendMode::darken) == 102);
  CHECK(channel(BlendMode::lighten) == 204);
  CHECK(channel(BlendMode::color_dodge) == 255);
  CHECK(channel(BlendMode::color_burn) == 64);
  CHECK(channel(BlendMode::hard_light) == 194);
  CHECK(channel(BlendMode::soft_light) == 138);
  CHECK(channel(BlendMode::difference) == 102);
  CHECK(channel(BlendMode::exclusion) == 142);
  CHECK(channel(BlendMode::subtract) == 0);
  CHECK(channel(BlendMode::divide) == 128);
}

TEST_CASE("a blend mode leaves a pixel as it is over nothing, and under nothing") {
  constexpr Rgba color{10, 130, 250, 77};
  for (auto mode = int{}; mode <= static_cast<int>(BlendMode::exclusion); ++mode) {
    CHECK(blended(static_cast<BlendMode>(mode), color, {}) == color);
    CHECK(blended(static_cast<BlendMode>(mode), {}, color) == color);
  }
}

TEST_CASE("opacity comes after the sum is capped") {
  CHECK(blended(BlendMode::add, {255, 0, 0, 255}, {155, 0, 0, 255}, 51) == Rgba{175, 0, 0, 255});
}

}  // namespace edkit::image

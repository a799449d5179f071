#pragma once

#include <cstdint>
#include <span>

#include "edkit/map/map.hpp"

namespace edkit::render {

/// Channel by channel, with 255 as one.
image::Rgba multiply(image::Rgba a, image::Rgba b);

/// What a layer's opacity, tint and blend mode do to each of its pixels, as in Tiled.
class Shade {
 public:
  Shade(double opacity, image::Rgba tint);
  explicit Shade(const map::Layer& layer);

  /// Shapes take only the opacity.
  Shade for_shapes() const;
  bool changes_nothing() const { return opacity_ == 255 && tint_ == white; }
  std::uint8_t opacity() const { return opacity_; }
  image::Rgba tint() const { return tint_; }
  image::BlendMode mode() const { return mode_; }
  /// Readies pixels for the normal blend.
  void apply(std::span<image::Rgba> pixels) const;
  /// Tints the pixels, and blends them onto `below` in the mode.
  void blend(std::span<image::Rgba> pixels, std::span<image::Rgba> below) const;

 private:
  static constexpr image::Rgba white{255, 255, 255, 255};

  std::uint8_t opacity_;
  image::BlendMode mode_ = image::BlendMode::normal;
  image::Rgba tint_;
};

}  // namespace edkit::render

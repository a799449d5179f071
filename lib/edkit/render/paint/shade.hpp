#pragma once

#include <cstdint>
#include <span>

#include "edkit/image/color.hpp"

namespace edkit::render {

/// Channel by channel, with 255 as one.
image::Rgba multiply(image::Rgba a, image::Rgba b);

/// What a layer's opacity and tint do to each of its pixels before it is blended, as in Tiled.
class Shade {
 public:
  Shade(double opacity, image::Rgba tint);

  bool changes_nothing() const { return opacity_ == 255 && tint_ == white; }
  std::uint8_t opacity() const { return opacity_; }
  image::Rgba tint() const { return tint_; }
  void apply(std::span<image::Rgba> pixels) const;

 private:
  static constexpr image::Rgba white{255, 255, 255, 255};

  std::uint8_t opacity_;
  image::Rgba tint_;
};

}  // namespace edkit::render

#pragma once

#include <cstdint>
#include <vector>

#include "edkit/image/color.hpp"
#include "edkit/map/vector.hpp"

namespace edkit::map {

/// An outline as an editor shows it: a line with a black shadow, and a faint fill.
struct Shape {
  /// What stands on the first point. The mark is never flipped, scaled or turned.
  enum class Mark : std::uint8_t { none, dot, pin };

  std::vector<Vector> points;
  bool is_closed = true;
  bool is_filled = true;
  Mark mark = Mark::none;
  image::Rgba color;
  /// How far the shadow lies from the line, in halves of the line's width.
  Vector shadow{1, 1};
};

using Shapes = std::vector<Shape>;

}  // namespace edkit::map

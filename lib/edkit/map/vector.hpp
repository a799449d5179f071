#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "edkit/image/geometry.hpp"

/// Geometry between pixels, with y growing downward.
namespace edkit::map {

/// A place or a distance in pixels, or a factor for each axis.
struct Vector {
  double x = 0;
  double y = 0;

  constexpr Vector operator+(Vector other) const { return {x + other.x, y + other.y}; }
  constexpr Vector operator-(Vector other) const { return {x - other.x, y - other.y}; }
  constexpr Vector operator*(Vector other) const { return {x * other.x, y * other.y}; }
  bool operator==(const Vector&) const = default;
};

constexpr Vector vector_of(image::Point point) {
  return {static_cast<double>(point.x), static_cast<double>(point.y)};
}

constexpr Vector extent_of(image::Size size) {
  return vector_of({size.width, size.height});
}

constexpr Vector lowest(Vector a, Vector b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y)};
}

constexpr Vector highest(Vector a, Vector b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y)};
}

/// Clockwise about 0, 0.
struct Rotation {
  double cos = 1;
  double sin = 0;

  /// Exact at right angles.
  static Rotation by(double degrees) {
    const double turn = std::fmod(degrees, 360);
    const double radians = turn * std::numbers::pi / 180;
    const Rotation rough{std::cos(radians), std::sin(radians)};
    return std::fmod(turn, 90) == 0 ? Rotation{std::round(rough.cos), std::round(rough.sin)}
                                    : rough;
  }

  constexpr Vector operator()(Vector point) const {
    return {(point.x * cos) - (point.y * sin), (point.x * sin) + (point.y * cos)};
  }
};

/// An upright rectangle. The box of a point or a line has no area, and the default box holds
/// nothing.
struct Box {
  Vector low{HUGE_VAL, HUGE_VAL};
  Vector high{-HUGE_VAL, -HUGE_VAL};

  constexpr void include(Vector point) { *this = {lowest(low, point), highest(high, point)}; }
  constexpr Box moved(Vector by) const { return {low + by, high + by}; }
  /// Whether no part of the box is in `area`. A point on the edge is inside.
  bool misses(image::Rect area) const {
    const auto apart = [](double from, double to, int first, int last) {
      return from == to ? from < first || from > last : to <= first || from >= last;
    };
    return apart(low.x, high.x, area.x, area.right()) ||
           apart(low.y, high.y, area.y, area.bottom());
  }
  bool operator==(const Box&) const = default;
};

}  // namespace edkit::map

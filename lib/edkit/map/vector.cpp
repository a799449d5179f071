#include "edkit/map/vector.hpp"

#include <numbers>

namespace edkit::map {

Rotation Rotation::by(double degrees) {
  const double turn = std::fmod(degrees, 360);
  const double radians = turn * std::numbers::pi / 180;
  const Rotation near{std::cos(radians), std::sin(radians)};
  return std::fmod(turn, 90) == 0 ? Rotation{std::round(near.cos), std::round(near.sin)} : near;
}

bool Box::misses(image::Rect area) const {
  const auto apart = [](double from, double to, int first, int last) {
    return from == to ? from < first || from > last : to <= first || from >= last;
  };
  return apart(low.x, high.x, area.x, area.right()) || apart(low.y, high.y, area.y, area.bottom());
}

}  // namespace edkit::map

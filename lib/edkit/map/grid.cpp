#include "edkit/map/grid.hpp"

namespace edkit::map {

image::Size Grid::box_size() const {
  // A hexagon is its straight side and two slanted ends of whole pixels.
  const auto along = [&](int length) { return side + ((length - side) / 2 * 2); };
  switch (layout) {
    case Layout::staggered_rows: return {cell.width & ~1, along(cell.height)};
    case Layout::staggered_columns: return {along(cell.width), cell.height & ~1};
    default: return cell;
  }
}

Vector Grid::steps_in(Vector distance) const {
  const Vector size = extent_of(cell);
  const double area = (size.x * size.y) - (1.0 * skew.x * skew.y);
  if (area == 0) return {HUGE_VAL, HUGE_VAL};
  return {((distance.x * size.y) - (distance.y * skew.x)) / area,
          ((distance.y * size.x) - (distance.x * skew.y)) / area};
}

Vector Grid::pitch() const {
  const image::Size box = box_size();
  const Vector whole = extent_of(box);
  const auto overlapped = [&](int length) {
    const int slope = (length - side) / 2;
    return static_cast<double>(slope + side);
  };
  switch (layout) {
    case Layout::isometric: return whole * Vector{0.5, 0.5};
    case Layout::staggered_rows: return {whole.x, overlapped(box.height)};
    case Layout::staggered_columns: return {overlapped(box.width), whole.y};
    case Layout::orthogonal: break;
  }
  return whole;
}

Vector Grid::corner(image::Point cell_at) const {
  const auto shift = [&](int line) { return is_shifted(line) ? 0.5 : 0.0; };
  Vector steps = vector_of(cell_at);
  switch (layout) {
    case Layout::isometric: {
      const Vector exact = origin + (Vector{steps.x - steps.y, steps.x + steps.y} * pitch());
      return {std::floor(exact.x), std::floor(exact.y)};
    }
    case Layout::staggered_rows: steps.x += shift(cell_at.y); break;
    case Layout::staggered_columns: steps.y += shift(cell_at.x); break;
    case Layout::orthogonal:
      return origin + (steps * pitch()) + (Vector{steps.y + 1, steps.x} * vector_of(skew));
  }
  return origin + (steps * pitch());
}

}  // namespace edkit::map

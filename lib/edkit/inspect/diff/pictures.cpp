#include "edkit/inspect/diff/pictures.hpp"

#include <algorithm>
#include <cmath>

#include "edkit/base/limits.hpp"
#include "edkit/render/render.hpp"

namespace edkit::inspect {
namespace {

using image::Rect;

constexpr image::Size largest_side{1024, 1024};
constexpr int gap_pixels = 8;
constexpr int margin_cells = 3;

Rect pixels_around(const Box& box, map::Vector margin) {
  if (box.low.x > box.high.x) return {};
  const auto edge = [](double place) {
    constexpr double far = limits::picture_distance;
    return static_cast<int>(std::clamp(std::round(place), -far, far));
  };
  const map::Vector low = box.low - margin;
  const map::Vector high = box.high + margin;
  return Rect::from_edges(edge(low.x), edge(low.y), edge(high.x), edge(high.y));
}

Rect crop_for(const map::Map& before, const map::Map& after, const Marks& marks) {
  const Box marked = marks.bounds();
  Rect all = enclosing(before.canvas.value_or(before.bounds), after.canvas.value_or(after.bounds));
  // A mark may lie outside both maps. That of a point reaches a little past it.
  const Rect inner = pixels_around(marked, {});
  const Rect outer = pixels_around(marked, {Marks::point_radius, Marks::point_radius});
  if (inner.empty() || !all.encloses(inner)) all = enclosing(all, outer);
  if (marks.is_everywhere || outer.empty()) return all;
  constexpr map::Vector usual_cell{16, 16};
  const map::Vector cell = after.grid.cell.empty() ? usual_cell : map::extent_of(after.grid.cell);
  return intersection(all, pixels_around(marked, cell * map::Vector{margin_cells, margin_cells}));
}

}  // namespace

image::Image before_and_after(map::Map before, map::Map after, const Marks& marks,
                              Diagnostics& diagnostics) {
  const Rect crop = crop_for(before, after, marks);
  render::Options options;
  options.background = std::nullopt;
  options.fit = largest_side;
  const auto draw = [&](map::Map map, Side side) {
    // Both maps get one canvas, since their own may start at different places.
    map.canvas = crop;
    draw_marks(marks, side, map);
    return render::draw_image(std::move(map), options, diagnostics);
  };
  const image::Image left = draw(std::move(before), Side::before);
  const image::Image right = draw(std::move(after), Side::after);
  image::Image both{{left.width() + gap_pixels + right.width(), left.height()}};
  both.draw(left, left.bounds(), {});
  both.draw(right, right.bounds(), {left.width() + gap_pixels, 0});
  return both;
}

}  // namespace edkit::inspect

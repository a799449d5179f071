#include "edkit/render/paint/lattice.hpp"

#include <algorithm>
#include <vector>

namespace edkit::render {

Lattice::Lattice(Rect area, Rect unit)
    : area_(area),
      cell_(unit.size()),
      origin_{unit.x + (image::floor_div(area.x - unit.x, unit.width) * unit.width),
              unit.y + (image::floor_div(area.y - unit.y, unit.height) * unit.height)},
      per_width_(1.0 / unit.width),
      per_height_(1.0 / unit.height) {}

void Lattice::for_each_block(Rect part, std::span<const Rect> rects,
                             const std::function<void(Rect)>& use) const {
  const std::size_t most_cells = std::min<std::size_t>(1 << 14, (1 << 22) / cell_.area());
  constexpr int long_row = 1024;
  std::vector<Rect> inside;
  Rect used;
  for (const Rect rect : rects) {
    const Rect shared = intersection(rect, part);
    if (shared.empty()) continue;
    inside.push_back(shared);
    used = enclosing(used, shared);
  }
  if (used.empty()) return;
  const Rect cells = cells_of(used);
  if (cells.size().area() <= most_cells) {
    use(cells);
    return;
  }
  // Cells are read fastest in long rows.
  Rect first = cells;
  Rect second = cells;
  if (cells.width > std::max(long_row, cells.height) || cells.height == 1) {
    first.width /= 2;
    second = Rect::from_edges(first.right(), cells.y, cells.right(), cells.bottom());
  } else {
    first.height /= 2;
    second = Rect::from_edges(cells.x, first.bottom(), cells.right(), cells.bottom());
  }
  for (const Rect half : {first, second}) for_each_block(pixels_of(half), inside, use);
}

}  // namespace edkit::render

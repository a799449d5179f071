#include "edkit/image/image.hpp"

#include <algorithm>

namespace edkit::image {

void blend_row(std::span<const Rgba> source, std::span<Rgba> below) {
  std::ranges::transform(source, below, below.begin(), blend);
}

void Image::fill(Rect area, Rgba color) {
  area = intersection(area, bounds());
  for (int y = area.y; y < area.bottom(); ++y) std::fill_n(&at(area.x, y), area.width, color);
}

void Image::draw(const Image& source, Rect part, Point to) {
  const Point shift = to - part.origin();
  const Rect target = intersection(intersection(part, source.bounds()).moved(shift), bounds());
  const auto width = static_cast<std::size_t>(target.width);
  for (int y = target.y; y < target.bottom(); ++y) {
    blend_row(source.pixels().subspan(source.index(target.x - shift.x, y - shift.y), width),
              pixels().subspan(index(target.x, y), width));
  }
}

}  // namespace edkit::image

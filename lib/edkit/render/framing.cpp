#include "edkit/render/framing.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <ranges>

#include "edkit/base/limits.hpp"

namespace edkit::render {
namespace {

Size checked_size(std::int64_t width, std::int64_t height, const Location& where) {
  if (width <= 0 || height <= 0) {
    throw InputError(where, "empty-picture", "a picture of {} x {} has no pixels", width, height);
  }
  if (std::max(width, height) > limits::picture_side || width * height > limits::picture_pixels) {
    throw InputError(where, "limit",
                     "a picture of {} x {} is past the limit of {} pixels on a side or {} in all; "
                     "draw a part with --region",
                     width, height, limits::picture_side, limits::picture_pixels);
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

Rect whole_area(const Painter& painter, const Options& options, const Location& where) {
  const map::Map& map = painter.map();
  Rect area = options.extent == Extent::usual ? map.canvas.value_or(map.bounds) : map.bounds;
  area = options.view.value_or(area);
  for (const std::int64_t edge : {area.x, area.y, area.width, area.height}) {
    if (std::abs(edge) > limits::picture_distance) {
      throw InputError(where, "limit", "the picture reaches past the limit of {} pixels from 0, 0",
                       limits::picture_distance);
    }
  }
  if (options.extent == Extent::all && !options.view) {
    for (const auto& layer : painter.layers()) area = layer->extend(area);
  }
  return area;
}

Rect crop(Rect area, Rect region, const Location& where, Diagnostics& diagnostics) {
  const Rect inside = intersection(region, Rect::at({}, area.size()));
  if (inside.empty()) {
    throw InputError(where, "region-outside", "the region lies outside the picture of {} x {}",
                     area.width, area.height);
  }
  if (inside != region) {
    diagnostics.warning(where, "region-outside",
                        "the region reaches outside the picture of {} x {}, and is cut to {} x {}",
                        area.width, area.height, inside.width, inside.height);
  }
  return inside.moved(area.origin());
}

void check_overdraw(const Painter& painter, Rect area, const Location& where) {
  double pixels = 0;
  for (const auto& layer : painter.layers()) pixels += layer->overdraw(area);
  if (pixels > limits::drawn_pixels) {
    throw InputError(where, "limit",
                     "the layers and objects add up to more than the limit of {} pixels",
                     limits::drawn_pixels);
  }
}

/// The smallest rectangle that holds each pixel of `area` that is not clear.
Rect inked_part(const Painter& painter, Rect area) {
  constexpr int band_pixels = 1 << 18;
  const int band_height = std::max(16, band_pixels / area.width);
  const auto is_inked = [](Rgba pixel) { return pixel.a != 0; };
  std::vector<Rgba> storage;
  Rect inked;
  const auto search = [&](Rect part) {
    if (part.empty()) return;
    const Canvas canvas = Canvas::in(storage, part);
    painter.paint(canvas, {});
    for (int y = part.y; y < part.bottom(); ++y) {
      const std::span<Rgba> row = canvas.row(y);
      const auto first = std::ranges::find_if(row, is_inked);
      if (first == row.end()) continue;
      const auto end = std::ranges::find_if(row | std::views::reverse, is_inked).base();
      inked = enclosing(inked, {part.x + static_cast<int>(first - row.begin()), y,
                                static_cast<int>(end - first), 1});
    }
  };
  const auto band = [&](int top) {
    return intersection({area.x, top, area.width, band_height}, area);
  };

  // Once the top and the bottom are known, only the margins at the sides can hold a surprise.
  int top = area.y;
  int bottom = area.bottom();
  for (; top < bottom && inked.empty(); top += band_height) search(band(top));
  for (; top < bottom && inked.bottom() <= bottom; bottom -= band_height) {
    search(band(bottom - band_height));
  }
  for (; top < bottom; top += band_height) {
    search(Rect::from_edges(area.x, top, inked.x, band(top).bottom()));
    search(Rect::from_edges(inked.right(), top, area.right(), band(top).bottom()));
  }
  return inked;
}

/// `length` times a fraction, to the nearest pixel and at least one.
std::int64_t scaled(std::int64_t length, std::int64_t numerator, std::int64_t denominator) {
  return std::max<std::int64_t>(1, ((length * numerator) + (denominator / 2)) / denominator);
}

Size fitted(Size size, Size box, const Location& where) {
  if (size.width <= box.width && size.height <= box.height) return size;
  if (std::int64_t{size.width} * box.height > std::int64_t{size.height} * box.width) {
    return checked_size(box.width, scaled(size.height, box.width, size.width), where);
  }
  return checked_size(scaled(size.width, box.height, size.height), box.height, where);
}

Size sized_by_cell(Size size, int side, const map::Grid& grid, const Location& where) {
  if (grid.cell.empty()) {
    throw InputError(where, "no-grid", "there is no grid of cells to scale by");
  }
  const bool square = grid.layout == map::Layout::orthogonal;
  return checked_size(scaled(size.width, side, grid.cell.width),
                      scaled(size.height, side, square ? grid.cell.height : grid.cell.width),
                      where);
}

Size output_size(Size size, const Options& options, const map::Grid& grid, const Location& where) {
  if (const auto* fit = std::get_if<Fit>(&options.size)) return fitted(size, fit->box, where);
  if (const auto* cell = std::get_if<CellPixels>(&options.size)) {
    return sized_by_cell(size, cell->side, grid, where);
  }
  const std::int64_t factor = std::get<Scale>(options.size).factor;
  return checked_size(size.width * factor, size.height * factor, where);
}

}  // namespace

Frame frame(const Painter& painter, const Options& options, Diagnostics& diagnostics) {
  const Location where = Location::in_file(painter.map().name);
  Rect area = whole_area(painter, options, where);
  if (options.region) area = crop(area, *options.region, where, diagnostics);
  checked_size(area.width, area.height, where);
  check_overdraw(painter, area, where);
  if (options.trim) {
    const Rect inked = inked_part(painter, area);
    if (inked.empty()) {
      diagnostics.warning(where, "empty-picture", "nothing is drawn, so one pixel is left");
    }
    area = inked.empty() ? Rect::at(area.origin(), {1, 1}) : inked;
  }
  return {area, output_size(area.size(), options, painter.map().grid, where)};
}

}  // namespace edkit::render

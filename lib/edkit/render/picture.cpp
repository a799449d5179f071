#include "edkit/render/picture.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <ranges>
#include <utility>

#include "edkit/base/limits.hpp"

namespace edkit::render {
namespace {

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

/// `length` times a fraction, to the nearest pixel and at least one.
std::int64_t scaled(std::int64_t length, std::int64_t numerator, std::int64_t denominator) {
  return std::max<std::int64_t>(1, ((length * numerator) + (denominator / 2)) / denominator);
}

/// The width and the height, which may be past the limits.
std::pair<std::int64_t, std::int64_t> output_size(const map::Map& map, Size area,
                                                  const Options& options) {
  const std::int64_t width = area.width;
  const std::int64_t height = area.height;
  if (const auto& box = options.fit) {
    if (width <= box->width && height <= box->height) return {width, height};
    if (width * box->height > height * box->width)
      return {box->width, scaled(height, box->width, width)};
    return {scaled(width, box->height, height), box->height};
  }
  if (options.cell_pixels == 0) return {width * options.scale, height * options.scale};
  const Size cell = map.grid.cell;
  if (cell.empty()) {
    throw InputError(Location::in_file(map.name), "no-grid",
                     "there is no grid of cells to scale by");
  }
  const bool square = map.grid.layout == map::Layout::orthogonal;
  return {scaled(width, options.cell_pixels, cell.width),
          scaled(height, options.cell_pixels, square ? cell.height : cell.width)};
}

/// Limits a cell's size, so that an enlarged row of cells takes only a few megabytes.
Size largest_cell(Size picture, Size zoom) {
  constexpr int widest = 4096;
  constexpr int pixels_in_row = 1 << 22;
  return {std::clamp(widest / zoom.width, 1, PlacedMap::largest_cell),
          std::clamp(pixels_in_row / picture.width, 1, PlacedMap::largest_cell)};
}

}  // namespace

Rect Framing::source_of(Rect window) const {
  const auto down = [](std::int64_t at, std::int64_t from, std::int64_t to) {
    return static_cast<int>(at * from / to);
  };
  const auto up = [](std::int64_t at, std::int64_t from, std::int64_t to) {
    return static_cast<int>(image::ceil_div(at * from, to));
  };
  return Rect::from_edges(down(window.x, area.width, size.width),
                          down(window.y, area.height, size.height),
                          up(window.right(), area.width, size.width),
                          up(window.bottom(), area.height, size.height))
      .moved(area.origin());
}

Rect chosen_area(const PlacedMap& placed, const Options& options, Diagnostics& diagnostics) {
  const map::Map& map = placed.map();
  const Location where = Location::in_file(map.name);
  Rect area = options.extent == Extent::usual ? map.canvas.value_or(map.bounds) : map.bounds;
  area = options.view.value_or(area);
  for (const std::int64_t edge : {area.x, area.y, area.width, area.height}) {
    check_limit(std::abs(edge), limits::picture_distance, where,
                "the picture reaches past the limit of {} pixels from 0, 0");
  }
  if (options.extent == Extent::all && !options.view) area = placed.extend(area);
  if (options.region) area = crop(area, *options.region, where, diagnostics);
  if (area.empty()) {
    throw InputError(where, "empty-picture", "a picture of {} x {} has no pixels", area.width,
                     area.height);
  }
  return area;
}

Rect visible_pixels(std::span<const Rgba> cell, int width, Rect part) {
  const auto is_visible = [](Rgba pixel) { return pixel.a != 0; };
  Rect visible;
  for (int y = part.y; y < part.bottom(); ++y) {
    const auto row = cell.subspan(to_size((y * width) + part.x), to_size(part.width));
    const auto first = std::ranges::find_if(row, is_visible);
    if (first == row.end()) continue;
    const auto end = std::ranges::find_if(row | std::views::reverse, is_visible).base();
    visible = enclosing(visible, {part.x + static_cast<int>(first - row.begin()), y,
                                  static_cast<int>(end - first), 1});
  }
  return visible;
}

Rect visible_area(const PlacedMap& map, Rect area) {
  const Lattice lattice = map.lattice(area);
  const auto compositor = map.compositor(lattice, {});
  Rect visible;
  lattice.for_each_block(area, map.outline(area), [&](Rect cells) {
    if (visible.encloses(lattice.pixels_of(cells))) return;
    for (int index = 0; const CellId id : compositor->read(cells).ids) {
      const Point cell = cells.origin() + Point{index % cells.width, index / cells.width};
      const Rect box = lattice.box_of(cell);
      ++index;
      if (id == empty_cell || visible.encloses(box)) continue;
      const Rect part =
          visible_pixels(compositor->pixels(id), box.width, lattice.visible_part(cell));
      visible = enclosing(visible, part.moved(box.origin()));
    }
  });
  return visible;
}

Framing framing_of(const map::Map& map, Rect area, const Options& options,
                   Diagnostics& diagnostics) {
  const Location where = Location::in_file(map.name);
  const auto [width, height] = output_size(map, area.size(), options);
  if (std::max(width, height) > limits::picture_side || width * height > limits::picture_pixels) {
    throw InputError(where, "limit",
                     "a picture of {} x {} is past the limit of {} pixels on a side or {} in all; "
                     "draw a part with --region, or shrink it with --fit",
                     width, height, limits::picture_side, limits::picture_pixels);
  }
  if (!options.background && !map.background) {
    diagnostics.warning(where, "no-background",
                        "the map has no background colour, so none is painted");
  }
  const Rgba color = options.background.value_or(map.background.value_or(Rgba{}));
  return {area, {static_cast<int>(width), static_cast<int>(height)}, color.a == 0 ? Rgba{} : color};
}

double line_width_for(const map::Map& map, const Options& options) {
  double shrinks = 1;
  if (const auto& fit = options.fit) {
    const Rect area =
        options.region.value_or(options.view.value_or(map.canvas.value_or(map.bounds)));
    shrinks = std::max(1.0 * area.width / fit->width, 1.0 * area.height / fit->height);
  } else if (options.cell_pixels > 0) {
    shrinks = 1.0 * map.grid.cell.width / options.cell_pixels;
  }
  constexpr double most = 256;
  return map.line_width *
         (options.shapes || options.collisions ? std::clamp(shrinks, 1.0, most) : 1);
}

Picture picture_of(const SharedMap& map, const Framing& framing, Rect window, unsigned threads,
                   const Lattice* lattice) {
  if (framing.is_resampled()) return resampled_picture(map, framing, window, threads);
  const Size zoom{framing.size.width / framing.area.width,
                  framing.size.height / framing.area.height};
  const Lattice cells = lattice != nullptr ? *lattice
                                           : map->lattice(framing.source_of(window),
                                                          largest_cell(window.size(), zoom));
  return {cells, zoom, [=] { return map->compositor(cells, framing.background); }};
}

}  // namespace edkit::render

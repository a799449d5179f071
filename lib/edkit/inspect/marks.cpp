#include "edkit/inspect/marks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "edkit/render/paint/overlay.hpp"

namespace edkit::inspect {
namespace {

using image::Point;
using image::Rect;
using image::Rgba;

/// By `Change`. A mark is an outline in its colour around a wash that lets the art show.
constexpr std::array<Rgba, 3> mark_colors{
    {{255, 48, 48, 255}, {48, 255, 48, 255}, {255, 224, 0, 255}}};

Rgba wash_of(Rgba color) {
  color.a = 80;
  return color;
}

using Markers = std::array<map::Cell, mark_colors.size()>;

class RunCells final : public map::CellSource {
 public:
  RunCells(std::vector<Marks::Run> runs, Markers markers)
      : runs_(std::move(runs)), markers_(markers) {
    for (const Marks::Run& run : runs_) bounds_ = enclosing(bounds_, rect_of(run.cells));
  }

  Point first() const { return bounds_.origin(); }
  image::Size size() const override { return bounds_.size(); }

  void read(Rect area, std::span<map::Cell> into) const override {
    area = area.moved(first());
    std::ranges::fill(into, map::Cell{});
    auto run = std::ranges::lower_bound(runs_, area.y, {},
                                        [](const Marks::Run& each) { return each.cells.y; });
    for (; run != runs_.end() && run->cells.y < area.bottom(); ++run) {
      const Rect part = intersection(area, rect_of(run->cells));
      if (part.empty()) continue;
      const auto [x, y] = part.origin() - area.origin();
      std::fill_n(into.begin() + (std::ptrdiff_t{y} * area.width) + x, part.width,
                  markers_.at(static_cast<std::size_t>(run->change)));
    }
  }

 private:
  static Rect rect_of(Strip strip) { return {strip.left, strip.y, strip.right - strip.left, 1}; }

  std::vector<Marks::Run> runs_;
  Markers markers_;
  Rect bounds_;
};

Markers add_cell_markers(const map::Grid& grid, map::Map& map) {
  const auto is_edge = [&](Point pixel) {
    constexpr std::array<Point, 4> steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    return std::ranges::any_of(steps,
                               [&](Point step) { return !render::is_in_cell(grid, pixel + step); });
  };
  Markers markers;
  std::ranges::transform(mark_colors, markers.begin(), [&](Rgba color) {
    return render::add_marker(map, grid,
                              [&](Point pixel) { return is_edge(pixel) ? color : wash_of(color); });
  });
  return markers;
}

/// Boxes of any size are drawn by stretching tiles of one pixel.
map::SpriteLayer object_sprites(const std::vector<Marks::Object>& objects, map::Map& map) {
  const auto add_pixel = [&](Rgba color) {
    return render::add_marker(map, {.cell = {1, 1}}, [color](Point) { return color; });
  };
  Markers lines;
  Markers washes;
  for (std::size_t change = 0; change < mark_colors.size(); ++change) {
    lines[change] = add_pixel(mark_colors[change]);
    washes[change] = add_pixel(wash_of(mark_colors[change]));
  }

  map::SpriteLayer layer;
  const auto stretch = [&](map::Cell cell, map::Vector corner, map::Vector size) {
    layer.sprites.push_back({.cell = cell, .position = corner, .scale = size});
  };
  for (const auto& [box, change] : objects) {
    // A point or a line has no area, so it is widened to be seen.
    const auto margin = [](double length) { return length < 1 ? 3.0 : 0.0; };
    const map::Vector margins{margin(box.high.x - box.low.x), margin(box.high.y - box.low.y)};
    const map::Vector low = map::Vector{std::round(box.low.x), std::round(box.low.y)} - margins;
    const map::Vector high = map::Vector{std::round(box.high.x), std::round(box.high.y)} + margins;
    const map::Vector size = high - low;
    const map::Cell line = lines.at(static_cast<std::size_t>(change));
    stretch(washes.at(static_cast<std::size_t>(change)), low, size);
    stretch(line, low, {size.x, 1});
    stretch(line, low, {1, size.y});
    stretch(line, {low.x, high.y - 1}, {size.x, 1});
    stretch(line, {high.x - 1, low.y}, {1, size.y});
  }
  return layer;
}

}  // namespace

void Marks::Layer::add(image::Point cell, Change change) {
  const bool goes_on = !runs.empty() && runs.back().change == change &&
                       runs.back().cells.y == cell.y && runs.back().cells.right == cell.x;
  if (!goes_on) runs.push_back({{cell.y, cell.x, cell.x}, change});
  ++runs.back().cells.right;
}

void draw_marks(Marks marks, map::Map& map) {
  for (Marks::Layer& layer : marks.layers) {
    if (layer.runs.empty()) continue;
    const auto cells =
        std::make_shared<RunCells>(std::move(layer.runs), add_cell_markers(layer.grid, map));
    map.layers.push_back({.name = "changed cells",
                          .content = map::TileLayer{layer.grid, cells, cells->first()},
                          .offset = layer.offset});
  }
  map.layers.push_back({"changed objects", object_sprites(marks.objects, map)});
}

}  // namespace edkit::inspect

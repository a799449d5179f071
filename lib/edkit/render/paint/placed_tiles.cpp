#include "edkit/render/paint/placed_tiles.hpp"

#include <algorithm>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/limits.hpp"

namespace edkit::render {
namespace {

using map::Cell;
using map::Layout;
using map::Vector;

constexpr int cells_per_read = 16384;

/// Calls `use` with each row of `range` and the place of its first cell.
template <class Use>
void for_each_row(const map::CellSource& source, Rect range, bool upward, Use use) {
  if (range.empty()) return;
  const int step = std::max(1, cells_per_read / range.width);
  std::vector<Cell> cells;
  for (int done = 0; done < range.height; done += step) {
    const int rows = std::min(step, range.height - done);
    const Rect block{range.x, upward ? range.bottom() - done - rows : range.y + done, range.width,
                     rows};
    cells.resize(block.size().area());
    source.read(block, cells);
    for (int turn = 0; turn < rows; ++turn) {
      const int row = upward ? rows - 1 - turn : turn;
      use(std::span{cells}.subspan(to_size(row) * to_size(range.width), to_size(range.width)),
          Point{range.x, block.y + row});
    }
  }
}

/// Whether any cell would fill its box exactly, so that none needs looking at.
bool all_tiles_fit(const map::Map& map, const map::Grid& grid) {
  const auto fits = [&](const map::Tile& tile) {
    return !tile.sheet || (tile.source.size() == grid.cell && tile.offset == Point{});
  };
  return grid.layout == Layout::orthogonal && grid.cell.width == grid.cell.height &&
         std::ranges::all_of(map.tiles, fits);
}

}  // namespace

PlacedTiles::PlacedTiles(const map::Map& map, const map::Layer& layer,
                         const map::TileLayer& content)
    : PlacedLayer(layer),
      map_(&map),
      cells_(content.cells.get()),
      grid_(content.grid),
      offset_(layer.offset),
      first_{std::clamp(content.first.x, -farthest, farthest),
             std::clamp(content.first.y, -farthest, farthest)},
      box_(grid_.box_size()) {
  const Rect box = Rect::at({}, box_);
  constexpr int most = limits::tile_reach;
  const Rect allowed = Rect::from_edges(-most, -most, most, most);
  if (allowed.encloses(box)) {
    if (all_tiles_fit(map, grid_)) {
      reach_ = box;
      pixels_ = static_cast<double>(cells_->size().area() * box_.area());
    } else {
      measure_tiles();
    }
  }
  if (!allowed.encloses(box) || !allowed.encloses(reach_)) {
    throw InputError(
        Location::in_file(map.name), "limit",
        "a cell or a tile of layer '{}' reaches past the limit of {} pixels from its corner",
        layer.name, most);
  }
}

void PlacedTiles::measure_tiles() {
  // Only a change of flips on one tile costs a second look at it.
  struct Measured {
    Cell cell;
    double pixels = 0;
  };
  std::vector<Measured> measured(map_->tiles.size());
  const auto measure_row = [&](std::span<const Cell> row, Point /*first*/) {
    for (const Cell cell : row) {
      if (cell.tile() >= measured.size()) continue;
      Measured& last = measured[cell.tile()];
      if (last.cell != cell) {
        const Rect bounds = stamp(cell, {}).bounds();
        reach_ = enclosing(reach_, bounds);
        last = {cell, static_cast<double>(bounds.size().area())};
      }
      pixels_ += last.pixels;
    }
  };
  for_each_row(*cells_, Rect::at({}, cells_->size()), false, measure_row);
}

double PlacedTiles::overdraw(Rect area) const {
  const auto pixels_in = [](Rect rect) { return static_cast<double>(rect.size().area()); };
  return std::min(pixels_, pixels_in(candidates(area)) * pixels_in(reach_));
}

std::optional<Lattice> PlacedTiles::lattice() const {
  if (grid_.layout != Layout::orthogonal || box_.empty()) return std::nullopt;
  return Lattice{nearest_pixel(grid_.corner(first_) + offset_), box_};
}

bool PlacedTiles::stays_in_its_cells() const {
  return Rect::at({}, box_).encloses(reach_);
}

Stamp PlacedTiles::stamp(Cell cell, Point corner) const {
  constexpr map::Flips turns = map::turn_60 | map::turn_120;
  const map::Flips flips =
      grid_.layout == Layout::orthogonal ? cell.flips() & ~turns : cell.flips();
  return Stamp::standing(map_->tile(cell.tile()), flips, corner + Point{0, box_.height});
}

Rect PlacedTiles::candidates(Rect area) const {
  const Vector pitch = grid_.pitch();
  if (reach_.empty() || pitch.x <= 0 || pitch.y <= 0) return {};
  const Vector start = grid_.corner(first_) + offset_;
  // Rounding moves a box by up to a pixel, and a stagger by half a cell either way.
  const Vector slack{1 + (grid_.layout == Layout::staggered_rows ? pitch.x / 2 : 0),
                     1 + (grid_.layout == Layout::staggered_columns ? pitch.y / 2 : 0)};
  const Vector low =
      map::vector_of({area.x - reach_.right(), area.y - reach_.bottom()}) - start - slack;
  const Vector high =
      map::vector_of({area.right() - reach_.x, area.bottom() - reach_.y}) - start + slack;
  const auto after = [](double distance, double step) {
    return floor_within_reach(distance / step) + 1;
  };
  return Rect::from_edges(after(low.x + 1, pitch.x) - 1, after(low.y + 1, pitch.y) - 1,
                          after(high.x - 1, pitch.x), after(high.y - 1, pitch.y));
}

void PlacedTiles::visit(Rect area, const Visitor& visitor) const {
  if (grid_.layout == Layout::isometric) {
    visit_diagonals(candidates(area), visitor);
  } else {
    visit_rows(intersection(candidates(area), Rect::at({}, cells_->size())), visitor);
  }
}

Rect PlacedTiles::extend(Rect base) const {
  visit_rows(Rect::at({}, cells_->size()),
             [&](const Stamp& each) { base = enclosing(base, each.bounds()); });
  return base;
}

void PlacedTiles::visit_cell(Cell cell, Point at, const Visitor& visitor) const {
  if (!cell.empty()) visitor(stamp(cell, nearest_pixel(grid_.corner(first_ + at) + offset_)));
}

void PlacedTiles::visit_row(std::span<const Cell> cells, Point first,
                            const Visitor& visitor) const {
  const auto count = static_cast<int>(cells.size());
  const auto visit_columns = [&](int start, int step) {
    for (int column = start; column >= 0 && column < count; column += step) {
      visit_cell(cells[to_size(column)], first + Point{column, 0}, visitor);
    }
  };
  if (grid_.layout == Layout::staggered_columns) {
    const int higher = grid_.is_shifted(first_.x + first.x) ? 1 : 0;
    visit_columns(higher, 2);
    visit_columns(1 - higher, 2);
  } else if (grid_.layout == Layout::orthogonal && grid_.right_to_left) {
    visit_columns(count - 1, -1);
  } else {
    visit_columns(0, 1);
  }
}

void PlacedTiles::visit_rows(Rect range, const Visitor& visitor) const {
  for_each_row(*cells_, range, grid_.layout == Layout::orthogonal && grid_.bottom_to_top,
               [&](std::span<const Cell> row, Point first) { visit_row(row, first, visitor); });
}

void PlacedTiles::visit_diagonals(Rect range, const Visitor& visitor) const {
  const Size size = cells_->size();
  const int last_sum = std::min(range.bottom(), size.width + size.height - 1) - 1;
  for (int sum = std::max(range.y, 0); sum <= last_sum; ++sum) {
    const int from = std::max({image::ceil_div(sum + range.x, 2), sum - size.height + 1, 0});
    const int to = std::min({image::floor_div(sum + range.right() - 1, 2), size.width - 1, sum});
    for (int column = from; column <= to; ++column) {
      const Point at{column, sum - column};
      Cell cell;
      cells_->read(Rect::at(at, {1, 1}), {&cell, 1});
      visit_cell(cell, at, visitor);
    }
  }
}

}  // namespace edkit::render

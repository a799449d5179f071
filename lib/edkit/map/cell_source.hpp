#pragma once

#include <memory>
#include <span>
#include <vector>

#include "edkit/image/geometry.hpp"
#include "edkit/map/cell.hpp"

namespace edkit::map {

/// The cells of a tile layer, handed out a few rows at a time so that a large layer need not be in
/// memory. Safe to share between threads.
class CellSource {
 public:
  virtual ~CellSource() = default;

  /// In columns and rows.
  virtual image::Size size() const = 0;
  /// Fills `into` row by row with `area`, which lies within `size()` and has as many cells.
  virtual void read(image::Rect area, std::span<Cell> into) const = 0;
  /// Rectangles that do not overlap, outside which every cell is empty.
  virtual std::vector<image::Rect> blocks() const { return {image::Rect::at({}, size())}; }

  std::vector<Cell> read_all() const;
};

/// `cells` holds `size.area()` cells, top row first.
std::shared_ptr<const CellSource> cells_in_memory(image::Size size, std::vector<Cell> cells);

/// Looks the cell's tile up in `table`, and keeps the cell's flips.
inline Cell replace_tile(Cell cell, const std::vector<Cell>& table) {
  const Cell other = cell.tile() < table.size() ? table[cell.tile()] : Cell{};
  return other.empty() ? other : Cell{other.tile(), cell.flips()};
}

/// Applies `replace_tile` to each cell that is read. Without `keeps_flips`, no tile is flipped.
std::shared_ptr<const CellSource> replace_tiles(std::shared_ptr<const CellSource> cells,
                                                std::shared_ptr<const std::vector<Cell>> table,
                                                bool keeps_flips = true);

}  // namespace edkit::map

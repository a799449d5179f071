#pragma once

#include <optional>
#include <span>

#include "edkit/render/paint/placed_layer.hpp"

namespace edkit::render {

/// A grid of rectangles on whole pixels.
struct Lattice {
  /// The top-left corner of the first cell.
  Point origin;
  Size cell;
};

class PlacedTiles final : public PlacedLayer {
 public:
  /// A tile that lies too far from its cell is an `InputError`.
  PlacedTiles(const map::Map& map, const map::Layer& layer, const map::TileLayer& content);

  void visit(Rect area, const Visitor& visitor) const override;
  Rect extend(Rect base) const override;
  double overdraw(Rect area) const override;

  /// Empty unless the grid is orthogonal.
  std::optional<Lattice> lattice() const;
  bool stays_in_its_cells() const;
  const map::CellSource& cells() const { return *cells_; }
  /// What a cell draws when its box has its top-left corner at `corner`.
  Stamp stamp(map::Cell cell, Point corner) const;

 private:
  /// The source's cells that may touch `area`. On an isometric grid, x stands for the column less
  /// the row and y for their sum, and they may go past the source.
  Rect candidates(Rect area) const;
  void measure_tiles();
  void visit_cell(map::Cell cell, Point at, const Visitor& visitor) const;
  void visit_row(std::span<const map::Cell> cells, Point first, const Visitor& visitor) const;
  void visit_rows(Rect range, const Visitor& visitor) const;
  void visit_diagonals(Rect range, const Visitor& visitor) const;

  const map::Map* map_;
  const map::CellSource* cells_;
  map::Grid grid_;
  map::Vector offset_;
  Point first_;
  Size box_;
  /// Holds every tile of the layer, from the top-left corner of its box.
  Rect reach_;
  /// Of all its tiles.
  double pixels_ = 0;
};

}  // namespace edkit::render

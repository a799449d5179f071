#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "edkit/render/paint/atlas.hpp"
#include "edkit/render/paint/placed_tiles.hpp"
#include "edkit/render/picture.hpp"

namespace edkit::render {

/// A picture as rows of cell numbers, on the grid of its main layer. Most cells are stacks of the
/// tiles that lie on that grid. The rest are painted: those that anything else touches, and those
/// that the picture's edge cuts short. Rows are not kept, but read from the map again.
/// It refers to its picture, and is safe to share between threads.
class Mosaic {
 public:
  /// Walks the whole map once. The result is empty if the picture has no useful grid, or if its
  /// distinct cells would take more than `budget` bytes.
  static std::optional<Mosaic> survey(const Picture& picture, std::size_t budget);

  int columns() const { return static_cast<int>(column_edges_.size()) - 1; }
  int rows() const { return static_cast<int>(row_edges_.size()) - 1; }
  /// Where a column or row begins in the picture, after scaling. One past the last gives the end.
  int left(int column) const { return (column_edges_[to_size(column)] - area_.x) * zoom_.width; }
  int top(int row) const { return (row_edges_[to_size(row)] - area_.y) * zoom_.height; }
  /// The picture's pixels for one of the atlas's.
  Size zoom() const { return zoom_; }
  /// Of a whole cell, after scaling.
  Size cell_size() const {
    return {lattice_.cell.width * zoom_.width, lattice_.cell.height * zoom_.height};
  }

  const Picture& picture() const { return *picture_; }
  const Atlas& atlas() const { return atlas_; }
  /// The cells that the picture shows, in rising order. Others are only parts of stacks.
  const std::vector<CellId>& shown() const { return shown_; }
  /// For each row, how many cells differ from the one on their left.
  std::span<const std::uint32_t> changes() const { return changes_; }

  /// Replaces the contents of `cells` with whole rows.
  void read(int first_row, int count, std::vector<CellId>& cells) const;

 private:
  /// A layer whose tiles lie on the mosaic's grid.
  struct GridLayer {
    const PlacedTiles* tiles;
    /// The mosaic's column and row of the layer's first cell.
    Point first;
    /// The plain cell for each tile and its flips, once it has been met.
    std::vector<CellId> plain_cells;
  };

  struct PaintedCell {
    int column;
    CellId id;
  };

  Mosaic(const Picture& picture, Lattice lattice, Size zoom);

  /// Returns false as soon as it passes the budget.
  bool walk(std::size_t budget);
  template <class Self, class Stack>
  static void stack_layers(Self& self, Rect block, std::vector<CellId>& cells, Stack stack);
  CellId add_tile(const GridLayer& layer, map::Cell cell);
  Rect pixels_of(Rect cells) const;
  std::vector<std::uint8_t> find_touched(int row) const;
  void paint_row(int row, std::vector<Rgba>& storage);
  void insert_painted(int first_row, std::span<CellId> cells) const;
  std::size_t weight() const;

  const Picture* picture_;
  Rect area_;
  /// Its origin is the corner of the first cell, as if the picture did not cut it.
  Lattice lattice_;
  Size zoom_;
  /// In the map's pixels.
  std::vector<int> column_edges_;
  std::vector<int> row_edges_;

  std::vector<GridLayer> grid_layers_;
  std::vector<const PlacedLayer*> free_layers_;
  Atlas atlas_;
  CellId background_ = Atlas::clear;
  std::vector<std::vector<PaintedCell>> painted_;
  std::size_t painted_count_ = 0;
  std::vector<CellId> shown_;
  std::vector<std::uint32_t> changes_;
};

}  // namespace edkit::render

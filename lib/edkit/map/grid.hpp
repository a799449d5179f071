#pragma once

#include <cstdint>

#include "edkit/map/vector.hpp"

namespace edkit::map {

enum class Layout : std::uint8_t {
  orthogonal,
  /// Diamonds. Columns run down to the right and rows down to the left.
  isometric,
  /// Every other row is shifted right by half a cell: diamonds, or hexagons with a point on top.
  staggered_rows,
  /// Every other column is shifted down by half a cell: diamonds, or hexagons with a flat top.
  staggered_columns,
};

/// Where the cells of a layer lie, and which is drawn over which.
struct Grid {
  /// The box around one cell. A staggered layout may round the box down by a pixel.
  image::Size cell;
  Layout layout = Layout::orthogonal;
  /// The top-left corner of the box of cell 0, 0, before any stagger.
  Vector origin;

  /// The length of a hexagon's sides along the stagger; 0 makes the hexagon a diamond.
  int side = 0;
  /// Whether the even rows or columns are shifted, and not the odd.
  bool shift_even = false;

  /// The order of drawing on an orthogonal grid. Other grids draw cells from the top down,
  /// and then from the left.
  bool right_to_left = false;
  bool bottom_to_top = false;

  /// Makes an orthogonal grid oblique: each row lies `x` farther right, and each column `y` farther
  /// down. A cell's box shares its bottom-left corner with the parallelogram.
  image::Point skew;

  bool is_oblique() const { return skew != image::Point{}; }
  /// How many columns and rows of an orthogonal grid make up a distance. The counts are not finite
  /// if the skew folds the grid into a line.
  Vector steps_in(Vector distance) const;
  /// The size of a cell's box, after any rounding.
  image::Size box_size() const;
  /// The distance between the boxes of neighbouring columns, and of neighbouring rows.
  Vector pitch() const;
  /// Whether a row or a column of a staggered layout is shifted.
  bool is_shifted(int line) const { return (line % 2 == 0) == shift_even; }
  /// The top-left corner of a cell's box. Columns and rows may be negative. A diamond of an odd
  /// size has its corner rounded down.
  Vector corner(image::Point cell_at) const;

  bool operator==(const Grid&) const = default;
};

}  // namespace edkit::map

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "edkit/render/paint/compositor.hpp"

namespace edkit::render {

/// Paints a map at another size. Each new pixel is the exact mean of the area that it covers, with
/// colours weighted by their alpha, so neither the edges of tiles nor clear pixels leave a trace.
/// Each distinct cell of a row is summed once, and empty cells cost nothing. Each thread has its
/// own.
class Resampler {
 public:
  /// It refers to the map and to its outline.
  Resampler(const PlacedMap& map, const Lattice& lattice, std::span<const Rect> outline,
            Rgba background, Size to);

  /// The canvas is whole rows of the new picture.
  void paint(Canvas canvas);

  /// Red, blue and green, each times alpha, and then alpha. Doubles hold these whole numbers
  /// exactly, and unlike long integers they can be multiplied as vectors.
  using Sum = std::array<double, 4>;

  /// Lengths are counted in units that make both sizes whole: an old pixel is as many units long as
  /// the new picture has pixels, and the reverse. This is a place in a cell, along one axis.
  struct Edge {
    std::size_t pixel;
    double units_into_it;
  };

  /// The part of a cell that one new row or column covers.
  struct Share {
    std::size_t target;
    Edge begin;
    Edge end;
  };

 private:
  void add_block(Rect cells, Rect band);
  void add_row(std::span<const CellId> ids);

  Compositor compositor_;
  Lattice lattice_;
  std::span<const Rect> outline_;
  Sum background_;
  Size to_;

  /// For each new pixel, the sum of its differences from the background.
  std::vector<Sum> sums_;
  std::vector<Share> row_shares_;
  std::vector<Share> column_shares_;
  /// Where each column of the block begins in `column_shares_`, and where the last ends.
  std::vector<std::size_t> first_shares_;
  /// The columns of a row that have one cell, as a linked list for each id.
  std::vector<int> first_columns_;
  std::vector<int> next_columns_;
  std::vector<std::uint16_t> premultiplied_;
  std::vector<Sum> running_sums_;
};

}  // namespace edkit::render

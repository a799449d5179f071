#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "edkit/render/paint/compositor.hpp"

namespace edkit::render {

/// The pixels of `area` that make `window`, when all of `area` is scaled to the size `picture`.
Rect source_of(Rect window, Size picture, Rect area);

/// Paints a map at another size. Each new pixel is the exact mean of the area that it covers, with
/// colours weighted by their alpha, so neither the edges of tiles nor clear pixels leave a trace.
/// Equal cells that lie near each other are painted once, and empty cells cost nothing. Each thread
/// has its own resampler.
class Resampler {
 public:
  /// The resampler refers to the map and to the outline.
  Resampler(const PlacedMap& map, const Lattice& lattice, std::span<const Rect> outline,
            Rgba background, Size to);

  /// The canvas is a rectangle of the new picture.
  void paint(Canvas canvas);

  /// Red, blue and green, each times alpha, and then alpha. Doubles hold these whole numbers
  /// exactly, and unlike long integers they can be multiplied as vectors.
  using Sum = std::array<double, 4>;

 private:
  class Shares;

  void add_block(Rect cells, Rect window);
  /// `first` begins the list of the cell's places in the block.
  void add_cell(CellId id, int first, const Shares& rows, const Shares& columns);

  Compositor compositor_;
  Lattice lattice_;
  std::span<const Rect> outline_;
  Rgba background_;
  Size to_;

  /// For each pixel of a canvas, the sum of its differences from the background. Between canvases,
  /// all are zero.
  std::vector<Sum> sums_;
  /// The places in a block that have the same cell, as a linked list for each id.
  std::vector<int> first_places_;
  std::vector<int> next_places_;
  std::vector<std::uint16_t> premultiplied_;
  std::vector<Sum> running_sums_;
};

}  // namespace edkit::render

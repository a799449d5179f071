#pragma once

#include <memory>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/image/image.hpp"
#include "edkit/render/options.hpp"
#include "edkit/render/paint/cell_reader.hpp"
#include "edkit/render/paint/placed_map.hpp"

namespace edkit::render {

/// A map with the options applied: a picture of known size whose cells are painted on demand.
/// Safe to share between threads.
class Picture {
 public:
  Picture(map::Map map, const Options& options, unsigned threads, Diagnostics& diagnostics);

  Size size() const { return size_; }
  /// The cells that a reader gives. In a resampled picture, each is one row of pixels.
  const Lattice& lattice() const { return lattice_; }
  /// The picture's pixels for one of a cell's.
  Size zoom() const { return zoom_; }

  /// It refers to the picture.
  std::unique_ptr<CellReader> reader() const;

 private:
  class ResampledRows;

  void keep_resampled(unsigned threads);

  PlacedMap map_;
  Rgba background_;
  Size size_;
  Lattice lattice_;
  Size zoom_{1, 1};

  // Only for a picture whose size is no multiple of its area on the map.
  bool is_resampled_ = false;
  Lattice source_;
  std::vector<Rect> outline_;
  /// All the pixels, if they are few. They cost far more to paint than to keep.
  std::vector<Rgba> kept_;
};

}  // namespace edkit::render

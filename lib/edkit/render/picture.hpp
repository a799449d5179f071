#pragma once

#include <memory>
#include <vector>

#include "edkit/render/framing.hpp"
#include "edkit/render/paint/cell_reader.hpp"
#include "edkit/render/paint/placed_map.hpp"

namespace edkit::render {

/// A rectangle of a framed map, whose cells are painted on demand. The picture refers to the map,
/// which must be decoded. Safe to share between threads.
class Picture {
 public:
  /// Unless the map is resampled, the window's edges lie between the map's pixels.
  Picture(const PlacedMap& map, const Framing& framing, Rect window, unsigned threads);
  /// A picture of another map with the window and the lattice of `like`, for comparing the two.
  Picture(const PlacedMap& map, const Picture& like);

  Size size() const { return window_.size(); }
  /// The cells that a reader gives. In a resampled picture, each cell is one row of pixels.
  const Lattice& lattice() const { return lattice_; }
  /// How many of the picture's pixels one pixel of a cell becomes.
  Size zoom() const { return zoom_; }

  /// The reader refers to the picture.
  std::unique_ptr<CellReader> reader() const;

 private:
  class ResampledRows;

  void prepare_resampling();
  void keep_resampled(unsigned threads);

  const PlacedMap* map_;
  Framing framing_;
  Rect window_;
  Lattice lattice_;
  Size zoom_{1, 1};

  // Only for a picture whose size is no multiple of its area on the map.
  Lattice source_;
  std::vector<Rect> outline_;
  /// All the pixels, if the picture is small. Pixels cost far more to paint than to keep.
  std::vector<Rgba> kept_;
};

}  // namespace edkit::render

#pragma once

#include <memory>
#include <vector>

#include "edkit/map/map.hpp"
#include "edkit/render/paint/blit.hpp"

namespace edkit::render {

/// A layer that can say what it draws on any rectangle of the map. The layer refers to its map and
/// to the blits.
class PlacedLayer {
 public:
  virtual ~PlacedLayer() = default;

  /// Appends what touches `area`, and perhaps more, in the order of drawing.
  virtual void list(Rect area, std::vector<Placement>& placements) const = 0;
  /// Appends rectangles that together hold all that the layer draws on `area`.
  virtual void outline(Rect area, std::vector<Rect>& rects) const = 0;
  /// The smallest rectangle that holds `base` and the layer, endless repeats aside.
  virtual Rect extend(Rect base) const = 0;
  /// Roughly how many pixels are blended to draw `area`.
  virtual double overdraw(Rect area) const = 0;
  /// The spacing of the layer's cells, as a rectangle at the corner of one cell. A lattice of such
  /// rectangles lines up with all the cells. Empty unless this is a tile layer.
  virtual Rect unit() const { return {}; }
};

/// `layer` is not a group.
std::unique_ptr<PlacedLayer> place(const map::Map& map, const map::Layer& layer, Blits& blits);
/// The part of `place` that handles a tile layer.
std::unique_ptr<PlacedLayer> place_tiles(const map::Map& map, const map::Layer& layer,
                                         const map::TileLayer& content, Blits& blits);

}  // namespace edkit::render

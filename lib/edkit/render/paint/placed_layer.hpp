#pragma once

#include <memory>
#include <vector>

#include "edkit/map/map.hpp"
#include "edkit/render/paint/blit.hpp"

namespace edkit::render {

/// A layer that can say what it draws on any rectangle of the map. It refers to its map and to the
/// blits.
class PlacedLayer {
 public:
  virtual ~PlacedLayer() = default;

  /// Appends what touches `area`, and perhaps more, in the order of drawing.
  virtual void list(Rect area, std::vector<Placement>& placements) const = 0;
  /// Appends rectangles that together hold all that it draws on `area`.
  virtual void outline(Rect area, std::vector<Rect>& rects) const = 0;
  /// The smallest rectangle that holds `base` and the layer, endless repeats aside.
  virtual Rect extend(Rect base) const = 0;
  /// Roughly how many pixels it blends to draw `area`.
  virtual double overdraw(Rect area) const = 0;
  /// One rectangle of a grid of rectangles on which the boxes of all its cells have their corners.
  /// Empty if it has no cells.
  virtual Rect unit() const { return {}; }
};

/// `layer` is no group.
std::unique_ptr<PlacedLayer> place(const map::Map& map, const map::Layer& layer, Blits& blits);

}  // namespace edkit::render

#pragma once

#include <functional>
#include <memory>

#include "edkit/map/map.hpp"
#include "edkit/render/paint/stamp.hpp"

namespace edkit::render {

/// A layer that can say what it puts on any rectangle of the picture. It refers to its map.
class PlacedLayer {
 public:
  using Visitor = std::function<void(const Stamp&)>;

  explicit PlacedLayer(const map::Layer& layer) : shade_(layer.opacity, layer.tint) {}
  virtual ~PlacedLayer() = default;

  /// Calls `visitor` in the order of drawing, for at least each stamp that touches `area`.
  virtual void visit(Rect area, const Visitor& visitor) const = 0;
  /// The smallest rectangle that holds `base` and the layer, endless repeats aside.
  virtual Rect extend(Rect base) const = 0;
  /// Roughly how many pixels it blends to draw `area`.
  virtual double overdraw(Rect area) const = 0;

  Shade shade() const { return shade_; }

 private:
  Shade shade_;
};

/// `layer` is no group.
std::unique_ptr<PlacedLayer> place(const map::Map& map, const map::Layer& layer);

}  // namespace edkit::render

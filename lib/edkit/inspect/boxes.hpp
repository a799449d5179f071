#pragma once

#include "edkit/map/grid.hpp"
#include "edkit/scene/scene.hpp"
#include "edkit/tiled/document.hpp"

namespace edkit::inspect {

/// An upright rectangle in the pixels of a map. That of a point or a line has no area.
struct Box {
  map::Vector low;
  map::Vector high;

  Box moved(map::Vector by) const { return {low + by, high + by}; }
  /// Whether none of it is in `area`. A point on the edge is inside.
  bool misses(image::Rect area) const;
  bool operator==(const Box&) const = default;
};

/// Around all that the object covers, scaled and turned as it is drawn.
Box box_of(const scene::Object& object);
/// The same, without the offset of its layer.
Box box_of(const tiled::Object& object, const tiled::Document& document);

}  // namespace edkit::inspect

#pragma once

#include "edkit/map/map.hpp"
#include "edkit/tiled/document.hpp"

/// The outlines that Tiled's editor shows.
namespace edkit::tiled {

/// The points of a polygon or a polyline, from the object's position. Empty for any other element.
std::vector<map::Vector> points_in(const Element* shape);

/// The outlines of an object that is no tile, in pixels from its position and not yet turned.
map::Shapes shapes_of(const Object& object, const Layer& layer, const Document& document);

/// The collision shapes of a tile of this size, in its own pixels.
map::Shapes collisions_of(const TileRef& tile, image::Size size, const Document& document);

}  // namespace edkit::tiled

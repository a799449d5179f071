#pragma once

#include "edkit/map/map.hpp"
#include "edkit/tiled/document.hpp"

/// Where Tiled puts things, in the pixels of the picture, and the outlines that its editor shows.
namespace edkit::tiled {

/// The box around the cells that are drawn.
image::Rect grid_bounds(const Document& document);
/// `grid_bounds` united with the image layers, and then with a margin on each side for the farthest
/// offset of a tile layer. `map` is the document's, and has the sizes of the images.
image::Rect default_canvas(const Document& document, const map::Map& map);

/// Where an object's coordinates lie. On an isometric map, both count in tile heights along the
/// axes.
map::Vector pixel_of(map::Vector place, const Document& document);

/// The sprite of a tile object whose tile has this size. The caller sets the sprite's `cell`.
map::Sprite place_object(const Object& object, image::Size natural, const Document& document);

/// The box around an object, scaled and turned as it is drawn, without the offset of its layer.
map::Box box_of(const Object& object, const Document& document);

/// The outlines of an object that is no tile, in pixels from its position and not yet turned.
map::Shapes shapes_of(const Object& object, const Layer& layer, const Document& document);

/// The collision shapes of a tile of this size, in its own pixels.
map::Shapes collisions_of(const TileRef& tile, image::Size size, const Document& document);

}  // namespace edkit::tiled

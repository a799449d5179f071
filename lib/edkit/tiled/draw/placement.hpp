#pragma once

#include "edkit/map/map.hpp"
#include "edkit/tiled/document.hpp"

/// Where Tiled puts things, in the pixels of the picture.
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

}  // namespace edkit::tiled

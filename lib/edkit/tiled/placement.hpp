#pragma once

#include "edkit/map/map.hpp"
#include "edkit/tiled/document.hpp"

/// Where Tiled puts things, in the pixels of the picture.
namespace edkit::tiled {

/// Around the cells that are drawn.
image::Rect grid_bounds(const Document& document);
/// `grid_bounds` with a margin on each side for the farthest offset of a layer, as Tiled 1.8 has
/// it.
image::Rect default_canvas(const Document& document);

/// Where an object's coordinates lie. On an isometric map, both count in tile heights along the
/// axes.
map::Vector pixel_of(map::Vector place, const Document& document);

/// The sprite of a tile object whose tile has this size, but for its `cell`.
map::Sprite place_object(const Object& object, image::Size natural, const Document& document);

}  // namespace edkit::tiled

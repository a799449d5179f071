#pragma once

#include <functional>

#include "edkit/map/map.hpp"

/// Marks for checking a level. Each overlay is one more layer of an arranged map, and so is drawn
/// as fast as any other layer.
namespace edkit::render {

/// Whether a pixel, from the corner of a cell's box, belongs to the cell's own shape.
bool is_in_cell(const map::Grid& grid, image::Point pixel);
/// Adds a tile of a cell's shape.
map::Cell add_marker(map::Map& map, const map::Grid& grid,
                     const std::function<image::Rgba(image::Point)>& color_at);

bool has_attributes(const map::Map& map);
/// Washes each cell whose tile has attributes, with an upright stripe for each bit that is set.
void add_attribute_overlay(map::Map& map);

/// Draws the collision shapes of each tile and tile object, flipped and scaled with the tile.
void add_collision_overlay(map::Map& map);

/// Outlines the cells of the map's grid. A map without a grid is an `InputError`.
void add_grid_overlay(map::Map& map);

}  // namespace edkit::render

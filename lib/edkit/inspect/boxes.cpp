#include "edkit/inspect/boxes.hpp"

#include <vector>

#include "edkit/scene/drawing.hpp"
#include "edkit/tiled/draw/placement.hpp"
#include "edkit/tiled/draw/shapes.hpp"

namespace edkit::inspect {
namespace {

using map::Vector;

/// Those of a polygon or a polyline, or else the corners.
std::vector<Vector> points_of(const tiled::Object& object) {
  std::vector<Vector> points = tiled::points_in(object.shape);
  if (!points.empty()) return points;
  return {{0, 0}, {object.size.x, 0}, {0, object.size.y}, object.size};
}

}  // namespace

Box box_of(const scene::Object& object) {
  return scene::place_object(object).box_of(image::Rect::at({}, object.rect.size()));
}

Box box_of(const tiled::Object& object, const tiled::Document& document) {
  if (object.tile) {
    // The box is what counts, so the tile's own size matters only where the object gives none.
    const image::Size tile = document.tilesets[object.tile->tileset].tile_size;
    const image::Size natural = tile.empty() ? document.grid.cell : tile;
    return tiled::place_object(object, natural, document).box_of(image::Rect::at({}, natural));
  }
  const Vector anchor = tiled::pixel_of(object.position, document);
  const auto turn = map::Rotation::by(object.rotation);
  Box box;
  for (const Vector point : points_of(object)) {
    box.include(turn(tiled::pixel_of(object.position + point, document) - anchor));
  }
  return box.moved(anchor);
}

std::string placed_title(const tiled::Object& object, std::string_view layer) {
  const auto [x, y] = object.position;
  if (object.id != 0) return fmt::format("object {} at {}, {}", object.id, x, y);
  return fmt::format("the object at {}, {} in layer '{}'", x, y, layer);
}

}  // namespace edkit::inspect

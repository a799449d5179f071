#include "edkit/inspect/boxes.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "edkit/base/text.hpp"
#include "edkit/convert/pose.hpp"
#include "edkit/scene/drawing.hpp"
#include "edkit/tiled/placement.hpp"

namespace edkit::inspect {
namespace {

using map::Vector;

/// Around `points`, once they are turned clockwise about 0, 0 and moved by `position`.
Box around(const std::vector<Vector>& points, double degrees, Vector position) {
  Box box{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
  for (const Vector point : points) {
    const Vector turned = convert::turned(point, degrees);
    box.low = {std::min(box.low.x, turned.x), std::min(box.low.y, turned.y)};
    box.high = {std::max(box.high.x, turned.x), std::max(box.high.y, turned.y)};
  }
  return box.moved(position);
}

std::vector<Vector> corners_of(Vector size) {
  return {{0, 0}, {size.x, 0}, {0, size.y}, size};
}

Box sprite_box(const map::Sprite& sprite, image::Size size) {
  std::vector<Vector> corners = corners_of({1.0 * size.width, 1.0 * size.height});
  for (Vector& corner : corners) corner = (corner - sprite.pivot) * sprite.scale;
  return around(corners, sprite.angle, sprite.position);
}

/// Those of a polygon or a polyline, or else the corners.
std::vector<Vector> points_of(const tiled::Object& object) {
  std::vector<Vector> points;
  for (const std::string_view point :
       split(object.shape != nullptr ? object.shape->get("points") : "", ' ')) {
    const std::vector<std::string_view> pair = split(point, ',');
    if (pair.size() != 2) continue;
    points.push_back({parse_real(pair[0]).value_or(0), parse_real(pair[1]).value_or(0)});
  }
  return points.empty() ? corners_of(object.size) : points;
}

}  // namespace

bool Box::misses(image::Rect area) const {
  const auto apart = [](double from, double to, int first, int last) {
    return from == to ? from < first || from > last : to <= first || from >= last;
  };
  return apart(low.x, high.x, area.x, area.right()) || apart(low.y, high.y, area.y, area.bottom());
}

Box box_of(const scene::Object& object) {
  return sprite_box(scene::place_object(object), object.rect.size());
}

Box box_of(const tiled::Object& object, const tiled::Document& document) {
  if (object.tile) {
    // The box is what counts, so the tile's own size matters only where the object gives none.
    const image::Size tile = document.tilesets[object.tile->tileset].tile_size;
    const image::Size natural = tile.empty() ? document.grid.cell : tile;
    return sprite_box(tiled::place_object(object, natural, document), natural);
  }
  const Vector anchor = tiled::pixel_of(object.position, document);
  std::vector<Vector> points = points_of(object);
  for (Vector& point : points) point = tiled::pixel_of(object.position + point, document) - anchor;
  return around(points, object.rotation, anchor);
}

}  // namespace edkit::inspect

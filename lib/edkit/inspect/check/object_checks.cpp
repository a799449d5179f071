#include <cmath>

#include "edkit/base/text.hpp"
#include "edkit/inspect/check/checks.hpp"
#include "edkit/merge/shift.hpp"
#include "edkit/tiled/draw/placement.hpp"

namespace edkit::inspect {
namespace {

using map::Box;
using map::Vector;

bool has_value(const tiled::Property& property) {
  if (property.type == "object") return parse_integer(property.value).value_or(0) != 0;
  return property.type == "class" || !property.value.empty() || !property.members.empty() ||
         !trim(property.element->content()).empty();
}

struct ObjectChecks : MapCheck {
  image::Rect bounds = tiled::grid_bounds(document);
  bool has_edges = !document.infinite && task.settings->is_on("object-outside");

  void check_layers(const std::vector<tiled::Layer>& layers, Vector group_offset,
                    Vector group_parallax) const {
    for (const tiled::Layer& layer : layers) {
      const Vector offset = group_offset + layer.offset;
      const Vector parallax = group_parallax * layer.parallax;
      for (const tiled::Object& object : layer.objects) {
        if (has_edges && parallax == Vector{1, 1}) check_place(object, layer, offset);
        const auto demands = task.settings->classes.find(class_of(object, document));
        if (demands == task.settings->classes.end()) continue;
        for (const std::string& name : demands->second.required)
          check_property(object, layer, name);
        if (demands->second.aligned) check_alignment(object, layer);
      }
      check_layers(layer.layers, offset, parallax);
    }
  }

  /// Games put walls and backdrops around their maps, so a long object near the edge is no fault.
  bool is_wall(const Box& box) const {
    const Vector cell = map::extent_of(document.grid.cell);
    const Vector size = box.high - box.low;
    const bool is_long = size.x > 2 * cell.x || size.y > 2 * cell.y;
    return is_long && !Box{box.low - cell, box.high + cell}.misses(bounds);
  }

  void check_place(const tiled::Object& object, const tiled::Layer& layer, Vector offset) const {
    const Box box = box_of(object, document).moved(offset);
    if (!box.misses(bounds) || is_wall(box)) return;
    diagnostics.warning(
        object.element->at, "object-outside", "{}{} lies outside the map, which is {} x {}",
        object.title(layer.name),
        object.rotation == 0 ? "" : fmt::format(", turned by {} degrees,", object.rotation),
        bounds.width, bounds.height);
  }

  void check_property(const tiled::Object& object, const tiled::Layer& layer,
                      std::string_view name) const {
    const tiled::Property* property = find_property(object.properties, name);
    if (property == nullptr && object.base) property = find_property(object.base->properties, name);
    const tiled::Tile* tile = object.tile ? document.describe(*object.tile) : nullptr;
    if (property == nullptr && tile != nullptr) property = find_property(tile->properties, name);
    if (property != nullptr && has_value(*property)) return;
    diagnostics.warning(object.element->at, "property-required",
                        "{} has no value for '{}', which the class '{}' needs",
                        object.title(layer.name), name, class_of(object, document));
  }

  void check_alignment(const tiled::Object& object, const tiled::Layer& layer) const {
    const tiled::Orientation orientation = document.orientation;
    if (orientation == tiled::Orientation::staggered ||
        orientation == tiled::Orientation::hexagonal)
      return;
    const Vector step = map::extent_of(merge::object_step(document));
    const auto is_whole = [&](Vector value) {
      return std::fmod(value.x, step.x) == 0 && std::fmod(value.y, step.y) == 0;
    };
    const bool is_placed = is_whole(object.position);
    if (is_placed && (object.kind() != "rectangle" || is_whole(object.size))) return;
    diagnostics.warning(
        object.element->at, "object-off-grid", "{} {}off the grid of {} x {}",
        object.title(layer.name),
        is_placed ? fmt::format("is {} x {}, and so ends ", object.size.x, object.size.y) : "lies ",
        step.x, step.y);
  }
};

}  // namespace

void check_objects(const MapCheck& check) {
  ObjectChecks{check}.check_layers(check.document.layers, {}, {1, 1});
}

}  // namespace edkit::inspect

#include <cmath>

#include "edkit/base/text.hpp"
#include "edkit/inspect/boxes.hpp"
#include "edkit/inspect/check/tiled_checks.hpp"
#include "edkit/tiled/draw/placement.hpp"

namespace edkit::inspect {
namespace {

using map::Vector;

bool has_value(const tiled::Property& property) {
  if (property.type == "object") return parse_integer(property.value).value_or(0) != 0;
  return property.type == "class" || !property.value.empty() || !property.members.empty() ||
         !trim(property.element->content()).empty();
}

class ObjectChecks {
 public:
  explicit ObjectChecks(const MapCheck& check) : check_(&check), document_(&check.document) {}

  void check_layers(const std::vector<tiled::Layer>& layers, Vector group_offset,
                    Vector group_parallax) const {
    for (const tiled::Layer& layer : layers) {
      const Vector offset = group_offset + layer.offset;
      const Vector parallax = group_parallax * layer.parallax;
      for (const tiled::Object& object : layer.objects) {
        if (has_edges_ && parallax == Vector{1, 1}) check_place(object, layer, offset);
        const ClassDemands* demands = check_->settings.demands_on(class_of(object, *document_));
        if (demands == nullptr) continue;
        for (const std::string& name : demands->required) check_property(object, layer, name);
        if (demands->aligned) check_alignment(object, layer);
      }
      check_layers(layer.layers, offset, parallax);
    }
  }

 private:
  /// Games put walls and backdrops around their maps.
  bool is_wall(const Box& box) const {
    const Vector cell = map::extent_of(document_->grid.cell);
    const Vector size = box.high - box.low;
    const bool is_long = size.x > 2 * cell.x || size.y > 2 * cell.y;
    return is_long && !Box{box.low - cell, box.high + cell}.misses(bounds_);
  }

  void check_place(const tiled::Object& object, const tiled::Layer& layer, Vector offset) const {
    const Box box = box_of(object, *document_).moved(offset);
    if (!box.misses(bounds_) || is_wall(box)) return;
    check_->diagnostics.warning(
        object.element->at, "object-outside", "{}{} lies outside the map, which is {} x {}",
        placed_title(object, layer.name),
        object.rotation == 0 ? "" : fmt::format(", turned by {} degrees,", object.rotation),
        bounds_.width, bounds_.height);
  }

  void check_property(const tiled::Object& object, const tiled::Layer& layer,
                      std::string_view name) const {
    const tiled::Property* property = find_property(object.properties, name);
    if (property == nullptr && object.base) property = find_property(object.base->properties, name);
    const tiled::Tile* tile = object.tile ? document_->describe(*object.tile) : nullptr;
    if (property == nullptr && tile != nullptr) property = find_property(tile->properties, name);
    if (property != nullptr && has_value(*property)) return;
    check_->diagnostics.warning(object.element->at, "property-required",
                                "{} has no value for '{}', which the class '{}' needs",
                                placed_title(object, layer.name), name,
                                class_of(object, *document_));
  }

  void check_alignment(const tiled::Object& object, const tiled::Layer& layer) const {
    const tiled::Orientation orientation = document_->orientation;
    if (orientation == tiled::Orientation::staggered ||
        orientation == tiled::Orientation::hexagonal)
      return;
    Vector step = map::extent_of(document_->grid.cell);
    // On an isometric map, objects count in tile heights along both axes.
    if (orientation == tiled::Orientation::isometric) step.x = step.y;
    const auto is_whole = [&](Vector value) {
      return std::fmod(value.x, step.x) == 0 && std::fmod(value.y, step.y) == 0;
    };
    const bool is_placed = is_whole(object.position);
    if (is_placed && (object.kind() != "rectangle" || is_whole(object.size))) return;
    check_->diagnostics.warning(
        object.element->at, "object-off-grid", "{} {}off the grid of {} x {}",
        placed_title(object, layer.name),
        is_placed ? fmt::format("is {} x {}, and so ends ", object.size.x, object.size.y) : "lies ",
        step.x, step.y);
  }

  const MapCheck* check_;
  const tiled::Document* document_;
  image::Rect bounds_ = tiled::grid_bounds(*document_);
  bool has_edges_ = !document_->infinite && check_->settings.is_on("object-outside");
};

}  // namespace

void check_objects(const MapCheck& check) {
  ObjectChecks{check}.check_layers(check.document.layers, {}, {1, 1});
}

}  // namespace edkit::inspect

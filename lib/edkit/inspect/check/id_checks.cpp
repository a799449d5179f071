#include "edkit/base/text.hpp"
#include "edkit/inspect/check/checks.hpp"

namespace edkit::inspect {
namespace {

/// The first element with each id.
using Ids = std::map<std::int64_t, const tiled::Element*>;

/// Old maps have no ids, and Tiled gives a new id to an element whose id is 0.
void add_id(const tiled::Element& element, std::string_view noun, Ids& ids, const MapCheck& check) {
  const std::int64_t id = parse_integer(element.get("id")).value_or(0);
  if (id == 0) return;
  const auto [first, is_new] = ids.try_emplace(id, &element);
  if (is_new) return;
  const std::string rule = fmt::format("{}-id-duplicate", noun);
  if (!check.settings.is_on(rule)) return;
  check.diagnostics.warning(span_of(element, "id"), rule, "another {} has the id {}", noun, id)
      .note(span_of(*first->second, "id"), "first used here");
}

void check_next_id(std::string_view attribute, const Ids& ids, const MapCheck& check) {
  const tiled::Element& map = *check.document.root;
  const std::int64_t next = parse_integer(map.get(attribute)).value_or(0);
  const auto clash = ids.lower_bound(next);
  if (next == 0 || clash == ids.end()) return;
  check.diagnostics
      .warning(span_of(map, attribute), "next-id-stale",
               "{} is {}, so Tiled will repeat an id; it should be more than {}", attribute, next,
               ids.rbegin()->first)
      .note(span_of(*clash->second, "id"), "this id will be the first to be repeated");
}

void check_object_properties(const MapCheck& check, const Ids& objects) {
  const auto check_property = [&](const tiled::Element& property) {
    if (!tiled::is_property(property.name) || property.get("type") != "object") return;
    const std::int64_t id = parse_integer(property.get("value")).value_or(0);
    if (id == 0 || objects.contains(id)) return;
    check.diagnostics.warning(span_of(property, "value"), "property-object-missing",
                              "{} names object {}, which the map does not have",
                              property_title(property), id);
  };
  // In a tileset, an object property names one of a tile's collision shapes.
  for (const tiled::Element& child : check.document.root->children) {
    if (child.name != "tileset") for_each_element(child, check_property);
  }
}

}  // namespace

void check_ids(const MapCheck& check) {
  Ids layers;
  Ids objects;
  tiled::for_each_layer(check.document.layers, [&](const tiled::Layer& layer) {
    add_id(*layer.element, "layer", layers, check);
    for (const tiled::Object& object : layer.objects)
      add_id(*object.element, "object", objects, check);
  });
  check_next_id("nextlayerid", layers, check);
  check_next_id("nextobjectid", objects, check);
  check_object_properties(check, objects);
}

}  // namespace edkit::inspect

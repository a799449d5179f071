#include <map>

#include "edkit/base/text.hpp"
#include "edkit/inspect/check/tiled_checks.hpp"

namespace edkit::inspect {
namespace {

/// The ids of a map's objects, or of its layers.
class Ids {
 public:
  Ids(std::string_view noun, const MapCheck& check)
      : noun_(noun), duplicate_rule_(fmt::format("{}-id-duplicate", noun)), check_(&check) {}

  /// Old maps have no ids, and Tiled gives one to whatever has 0.
  void add(const tiled::Element& element) {
    const std::int64_t id = parse_integer(element.get("id")).value_or(0);
    if (id == 0) return;
    const auto [first, is_new] = elements_.try_emplace(id, &element);
    if (is_new || !check_->settings.is_on(duplicate_rule_)) return;
    check_->diagnostics
        .warning(span_of(element, "id"), duplicate_rule_, "another {} has the id {}", noun_, id)
        .note(span_of(*first->second, "id"), "first used here");
  }

  bool contains(std::int64_t id) const { return elements_.contains(id); }

  void check_next() const {
    const tiled::Element& map = *check_->document.root;
    const std::string attribute = fmt::format("next{}id", noun_);
    const std::int64_t next = parse_integer(map.get(attribute)).value_or(0);
    const auto clash = elements_.lower_bound(next);
    if (next == 0 || clash == elements_.end()) return;
    check_->diagnostics
        .warning(span_of(map, attribute), "next-id-stale",
                 "{} is {}, so Tiled will repeat an id; it should be more than {}", attribute, next,
                 elements_.rbegin()->first)
        .note(span_of(*clash->second, "id"), "this id will be the first to be repeated");
  }

 private:
  std::string_view noun_;
  std::string duplicate_rule_;
  const MapCheck* check_;
  std::map<std::int64_t, const tiled::Element*> elements_;
};

void check_object_properties(const MapCheck& check, const Ids& objects) {
  const auto check_property = [&](const tiled::Element& property) {
    if (!is_property(property) || property.get("type") != "object") return;
    const std::int64_t id = parse_integer(property.get("value")).value_or(0);
    if (id == 0 || objects.contains(id)) return;
    check.diagnostics.warning(span_of(property, "value"), "property-object-missing",
                              "{} names object {}, which the map does not have",
                              property_title(property), id);
  };
  // In a tileset, an id is that of a tile's collision shape.
  for (const tiled::Element& child : check.document.root->children) {
    if (child.name != "tileset") for_each_element(child, check_property);
  }
}

}  // namespace

void check_ids(const MapCheck& check) {
  Ids layers{"layer", check};
  Ids objects{"object", check};
  tiled::for_each_layer(check.document.layers, [&](const tiled::Layer& layer) {
    layers.add(*layer.element);
    for (const tiled::Object& object : layer.objects) objects.add(*object.element);
  });
  layers.check_next();
  objects.check_next();
  check_object_properties(check, objects);
}

}  // namespace edkit::inspect

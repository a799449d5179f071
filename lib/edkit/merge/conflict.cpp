#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"
#include "edkit/merge/node.hpp"
#include "edkit/tiled/meaning.hpp"

namespace edkit::merge {

Conflict& add_conflict_to(std::vector<Conflict>& conflicts, const Node& node) {
  check_limit(conflicts.size() + 1, limits::merge_conflicts, node.self.at,
              "the conflicts are past the limit of {}");
  Conflict& conflict =
      conflicts.emplace_back(Conflict{.subject = title_of(node), .at = node.self.at});
  const Node* object = &node;
  while (object != nullptr && object->role != Role::object) object = object->parent;
  if (object == nullptr) return conflict;
  conflict.area = stated_area(object->self);
  // A tile object stands on its place.
  if (object->self.find("gid") != nullptr) conflict.area->y -= conflict.area->height;
  return conflict;
}

void refuse(const Node& node, std::string_view reason) {
  throw InputError(node.self.at, "merge-conflict", "cannot merge {}: {}", title_of(node), reason);
}

std::string title_of(const Node& node) {
  if (node.parent == nullptr) return "the " + node.self.name;
  if (node.name() == "properties" || node.role == Role::cells) return title_of(*node.parent);
  std::string title{node.role == Role::layer ? "layer" : node.name()};
  if (node.name() == "object" && !node.get("id").empty()) title.append(" ").append(node.get("id"));
  if (!node.label().empty()) title += fmt::format(" '{}'", node.label());
  const bool stands_alone = node.role == Role::layer || node.role == Role::tileset;
  return stands_alone ? title : title + " of " + title_of(*node.parent);
}

std::string summary_of(const Node* node) {
  if (node == nullptr) return "none";
  if (node->role == Role::cells) return "cells";
  if (node->source->foreign) return std::string{node->source->content()};
  std::vector<std::string> parts;
  if (tiled::is_property(node->name())) {
    parts.push_back(tiled::property_meaning(node->self));
  } else {
    for (const tiled::Attribute& each : node->self.attributes) {
      parts.push_back(each.name + '=' + tiled::attribute_meaning(each.name, each.value));
    }
  }
  for (const Node& child : node->children) {
    const std::string_view name = child.name() == "property" ? child.label() : child.name();
    parts.push_back(fmt::format("{}({})", name, summary_of(&child)));
  }
  return parts.empty() ? node->self.name : join(parts, " ");
}

}  // namespace edkit::merge

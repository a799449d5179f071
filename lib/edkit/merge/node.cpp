#include "edkit/merge/node.hpp"

#include <algorithm>
#include <map>

#include "edkit/base/text.hpp"
#include "edkit/tiled/decoded.hpp"
#include "edkit/tiled/meaning.hpp"
#include "edkit/tiled/syntax/json_layout.hpp"

namespace edkit::merge {
namespace {

using tiled::Attribute;
using tiled::Element;
using tiled::layout::is_among;
using CellsByLayer = std::map<const Element*, const tiled::Cells*>;

Role role_of(const Element& child, const Node& parent) {
  if (child.foreign) return Role::other;
  const bool in_root = parent.parent == nullptr;
  const bool in_layer = parent.role == Role::layer;
  if (in_root && child.name == "tileset") return Role::tileset;
  if (in_layer && parent.name() == "objectgroup" && child.name == "object") return Role::object;
  if (in_layer && parent.name() == "layer" && &child == parent.source->child("data")) {
    return Role::cells;
  }
  const bool holds_layers = in_root ? parent.name() == "map" : in_layer && parent.name() == "group";
  return holds_layers && tiled::is_layer(child.name) ? Role::layer : Role::other;
}

void build_node(const Element& element, const CellsByLayer& cells, Node& node) {
  node.source = &element;
  node.self = {element.name, element.at, element.attributes};
  node.versions[node.side] = &node;
  if (node.role == Role::cells) {
    node.cells = cells.at(node.parent->source);
    return;
  }
  if (element.name == "text" && !element.foreign) node.self.replace("text", element.text);
  node.children.reserve(element.children.size());
  for (const Element& child : element.children) {
    node.children.push_back({.side = node.side, .role = role_of(child, node), .parent = &node});
    build_node(child, cells, node.children.back());
  }
}

/// Of the attributes but the place, and of the character data.
Digest own_digest(const Node& node) {
  if (tiled::is_property(node.name())) {
    return digest_of(node.get("name"), tiled::property_meaning(node.self));
  }
  Digest sum = 0;
  for (const Attribute& attribute : node.self.attributes) {
    const std::string_view name = tiled::modern_name(node.self, attribute.name);
    const bool is_place = node.name() == "object" && (name == "x" || name == "y");
    if (is_place || name == "id" || is_derived(node.self, name)) continue;
    const std::string meaning = tiled::attribute_meaning(name, attribute.value);
    if (meaning != tiled::usual_meaning(name) || node.self.find("template") != nullptr) {
      sum += digest_of(name, meaning);
    }
  }
  if (node.source->is_blank()) return sum;
  const bool is_picture = node.name() == "data" && node.parent->name() == "image";
  return sum + (is_picture ? digest_of(text_of(tiled::embedded_file(*node.source)))
                           : digest_of(trim(node.source->content())));
}

}  // namespace

const Attribute* Node::field(std::string_view modern) const {
  const Attribute* found = self.find(modern);
  return found == nullptr && tiled::modern_name(self, "type") == modern ? self.find("type") : found;
}

const Node* Node::identity() const {
  if (versions.base != nullptr) return versions.base;
  return versions.ours != nullptr ? versions.ours : this;
}

bool Node::is_at(const Node* other) const {
  return other != nullptr && other->number("x") == number("x") && other->number("y") == number("y");
}

void Node::move_by(map::Vector distance) {
  if (!has_place()) return;
  const std::string prefix = role == Role::object ? "" : "offset";
  for (const auto& [axis, by] : {std::pair{prefix + 'x', distance.x}, {prefix + 'y', distance.y}}) {
    // Twelve digits hide the error of adding binary fractions.
    if (by != 0) self.replace(axis, fmt::format("{:.12g}", number(axis) + by));
  }
}

bool Node::is_wrapper() const {
  if (self.name == "tile") return source->child("image") == nullptr;
  if (self.name == "objectgroup") return role != Role::layer;
  return !source->foreign && (self.name == "properties" || self.name == "wangsets");
}

std::string_view Node::label() const {
  if (self.name == "tile") return get("id");
  if (self.name == "wangtile") return get("tileid");
  if (role == Role::tileset && self.find("source") != nullptr) return get("source");
  // Wang tiles and terrains refer to colours and kinds by their order.
  return self.name.ends_with("color") || self.name == "terrain" ? "" : get("name");
}

void build_tree(const tiled::Document& document, Side side, Node& root) {
  CellsByLayer cells;
  tiled::for_each_layer(document.layers, [&](const tiled::Layer& layer) {
    cells[layer.element] = layer.cells.get();
  });
  root.side = side;
  build_node(*document.root, cells, root);
}

void compute_digests(Node& node) {
  if (node.role == Role::cells) return;
  Digest sum = own_digest(node);
  // Children without labels, such as the frames of an animation, count in their order.
  Digest run = 0;
  std::string_view previous;
  for (Node& child : node.children) {
    compute_digests(child);
    const bool is_listed = child.label().empty() && child.name() != "object";
    run = std::exchange(previous, child.name()) == child.name() && is_listed ? run + 1 : 0;
    if (!child.can_move() && child.digest != 0) sum += mix(child.digest, run);
  }
  const std::string_view id = node.name() == "tile" ? node.label() : "";
  node.content = sum == 0 && node.is_wrapper() ? 0 : digest_of(node.name(), id, sum);
  node.digest = node.name() == "object"
                    ? digest_of(node.content, node.number("x"), node.number("y"))
                    : node.content;
}

Nodes find_all(Node& root, Role role) {
  Nodes found;
  for (Node& child : root.children) {
    if (child.role == role) found.push_back(&child);
    if (child.role == Role::layer)
      std::ranges::copy(find_all(child, role), std::back_inserter(found));
  }
  return found;
}

bool is_derived(const Element& element, std::string_view attribute) {
  constexpr auto derived =
      std::to_array<std::string_view>({"version", "tiledversion", "compressionlevel", "nextlayerid",
                                       "nextobjectid", "firstgid", "tilecount", "columns"});
  if (attribute != "width" && attribute != "height") return is_among(attribute, derived);
  return element.name == "map" || element.name == "image" || tiled::is_layer(element.name);
}

}  // namespace edkit::merge

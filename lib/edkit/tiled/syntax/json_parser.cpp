#include <algorithm>
#include <map>

#include "edkit/base/text.hpp"
#include "edkit/tiled/syntax/json_layout.hpp"
#include "edkit/tiled/syntax/syntax.hpp"

namespace edkit::tiled {
namespace {

using data::Node;
using Kind = Node::Kind;
using Member = Node::Entry;

/// `key` is empty for an item of an array.
void expect(const Node& value, Kind kind, const std::string& key = {}) {
  if (value.kind == kind) return;
  throw InputError(value.whole(), "tiled-syntax", "{} must be {}",
                   key.empty() ? "this item" : "'" + key + "'",
                   kind == Kind::list ? "an array" : "an object");
}

const std::vector<Node>& items_of(const Member& array) {
  expect(array.value, Kind::list, array.key.text);
  return array.value.items;
}

/// Null if there is no such member, or no object.
const Node* member_of(const Node* object, std::string_view key) {
  return object != nullptr && object->kind == Kind::map ? object->find(key) : nullptr;
}

/// Without its quotes or brackets.
Span inside(const Node& value) {
  return {value.span.source, value.span.begin + 1, value.whole().end - 1};
}

std::string scalar_of(const Node& value) {
  if (value.is_container()) {
    throw InputError(value.whole(), "tiled-syntax", "expected a single value here");
  }
  // The parser skips a string under the key of the cells, wherever that stands.
  return value.quoted && value.text.empty() ? std::string{inside(value).text()} : value.text;
}

std::string scalar_at(const Node* object, std::string_view key) {
  const Node* value = member_of(object, key);
  return value != nullptr ? scalar_of(*value) : "";
}

Attribute attribute_of(std::string_view name, const Node& value) {
  if (value.quoted) return {std::string{name}, scalar_of(value), inside(value)};
  const bool is_true = value.text == "true";
  if ((is_true || value.text == "false") && layout::is_among(name, layout::flags)) {
    return {std::string{name}, is_true ? "1" : "0", value.span, true};
  }
  return {std::string{name}, scalar_of(value), value.span, true};
}

/// An object's members by key, so that looking up all of them does not take quadratic time.
using MemberIndex = std::map<std::string_view, const Node*>;

MemberIndex index_of(const Node* object) {
  MemberIndex index;
  if (object == nullptr) return index;
  for (const auto& [key, value] : object->entries) index.emplace(key.text, &value);
  return index;
}

/// `types` has the keys that describe `value`. For a member of a class it may be null.
void fill_property(Element& property, const Node& value, const Node* types) {
  std::string type = scalar_at(types, "type");
  if (type.empty()) type = layout::evident_type(value);
  if (type != "string") property.set("type", type);
  std::string custom_type = scalar_at(types, "propertytype");
  if (custom_type.empty()) custom_type = scalar_at(types, "propertyType");  // as in a project
  if (!custom_type.empty()) property.set("propertytype", custom_type);

  if (!value.is_container()) property.attributes.push_back({"value", scalar_of(value), value.span});
  for (const Node& item : value.items) {
    const Node* inner = member_of(&item, "value");
    fill_property(property.add("item", item.whole()), inner != nullptr ? *inner : item, &item);
  }
  if (value.entries.empty()) return;
  MemberIndex described = index_of(member_of(types, layout::member_types));
  Element& members = property.add("properties", value.whole());
  for (const auto& [key, member] : value.entries) {
    fill_property(members.add("property", member.whole()).set("name", key.text), member,
                  described[key.text]);
  }
}

void add_properties(const Node& list, const Node* old_types, Element& owner) {
  if (list.items.empty() && list.entries.empty()) return;
  Element& properties = owner.add("properties", list.whole());
  for (const Node& item : list.items) properties.children.push_back(parse_json_property(item));
  // Before Tiled 1.2, properties were an object, with their types in `old_types`.
  MemberIndex type_of = index_of(old_types);
  for (const auto& [key, value] : list.entries) {
    Node types{Kind::map};
    if (const Node* type = type_of[key.text]) types.add("type", *type);
    fill_property(properties.add("property", value.whole()).set("name", key.text), value, &types);
  }
}

Element& child_named(Element& parent, std::string_view name, Span at) {
  Element* found = parent.child(name);
  return found != nullptr ? *found : parent.add(std::string{name}, at);
}

/// Puts `first` in front, in that order, and leaves the order of the rest.
template <class Item, std::size_t Size>
void bring_forward(std::vector<Item>& items, const std::array<std::string_view, Size>& first) {
  std::ranges::stable_sort(items, {}, [&](const Item& item) {
    return std::ranges::find(first, std::string_view{item.name});
  });
}

/// JSON has its keys in any order, and TMX needs tilesets before layers. The rest of the order is
/// the one that Tiled writes.
void arrange_as_tmx(Element& element) {
  static constexpr auto attributes = std::to_array<std::string_view>(
      {"version", "tiledversion", "orientation", "renderorder", "id", "firstgid", "tileid",
       "source", "template", "name", "type", "class", "gid", "x", "y", "width", "height",
       "tilewidth", "tileheight"});
  static constexpr auto children =
      std::to_array<std::string_view>({"editorsettings", "tileoffset", "grid", "transformations",
                                       "properties", "tileset", "image", "terraintypes", "tile"});
  for (const layout::Default& usual : layout::defaults) {
    if (!usual.applies_to(element)) continue;
    std::erase_if(element.attributes, [&](const Attribute& attribute) {
      return attribute.name == usual.attribute && attribute.value == usual.value;
    });
  }
  bring_forward(element.attributes, attributes);
  bring_forward(element.children, children);
}

/// Turns one JSON object into the element that TMX has for it.
class ElementBuilder {
 public:
  ElementBuilder(std::string_view name, const Node& object)
      : object_(&object), element_{std::string{name}, object.span} {}

  Element build() && {
    expect(*object_, Kind::map);
    element_.attributes.reserve(object_->entries.size());
    for (const Member& member : object_->entries) {
      if (member.value.kind == Kind::null || is_implied(member.key.text)) continue;
      if (!take_hoisted(member) && !take_special(member) && !take_list(member)) take_plain(member);
    }
    if (element_.name == "tileset") take_old_tile_properties();
    arrange_as_tmx(element_);
    return std::move(element_);
  }

 private:
  /// What the element's name or other keys already say.
  bool is_implied(std::string_view key) const {
    const std::string& name = element_.name;
    if (key == "type") {
      return is_layer(name) || is_root(name);
    }
    return key == "startx" || key == "starty" || key == "propertytypes" ||
           key == "tileproperties" || key == "tilepropertytypes";
  }

  bool take_hoisted(const Member& member) {
    const auto* rule = std::ranges::find(layout::hoisted, member.key.text, &layout::Hoisted::key);
    if (rule == layout::hoisted.end()) return false;
    Attribute attribute = attribute_of(rule->attribute, member.value);
    if (attribute.name == "trans" && attribute.value.starts_with('#')) attribute.value.erase(0, 1);
    if (attribute.value.empty()) return true;
    Element& child = child_named(element_, rule->child, member.value.span);
    child.attributes.push_back(std::move(attribute));
    arrange_as_tmx(child);
    return true;
  }

  bool take_special(const Member& member) {
    const std::string_view key = member.key.text;
    const Node& value = member.value;
    const Span at = value.whole();
    if (key == "properties") {
      add_properties(value, object_->find("propertytypes"), element_);
    } else if (key == "layers") {
      for (const Node& layer : items_of(member)) add_layer(layer);
    } else if (key == "data" && (element_.name == "layer" || element_.name == "chunk")) {
      take_cells(value, element_.name == "chunk" ? element_ : child_named(element_, key, at));
    } else if (key == "chunks") {
      add_items(member, "chunk", child_named(element_, "data", at));
    } else if (key == "text" && element_.name == "text") {
      element_.text = scalar_of(value);
    } else if (layout::is_among(key, layout::plain_shapes)) {
      if (value.text == "true") element_.add(member.key.text, at);
    } else if (layout::is_among(key, layout::outlines)) {
      element_.add(member.key.text, at).attributes.push_back({"points", points_of(member), at});
    } else if ((key == "terrain" || key == "wangid") && value.kind == Kind::list) {
      element_.attributes.push_back({member.key.text, indexes_of(value), at});
    } else {
      return false;
    }
    return true;
  }

  bool take_list(const Member& member) {
    const auto* list = std::ranges::find_if(layout::lists, [&](const layout::List& each) {
      return each.parent == element_.name && each.key == member.key.text;
    });
    if (list == layout::lists.end()) return false;
    if (list->wrapper.empty()) {
      add_items(member, list->item, element_);
    } else if (!member.value.items.empty() || !member.value.entries.empty()) {
      add_items(member, list->item, element_.add(std::string{list->wrapper}, member.value.whole()));
    }
    return true;
  }

  void take_plain(const Member& member) {
    const auto& [key, value] = member;
    if (!value.is_container()) {
      element_.attributes.push_back(attribute_of(key.text, value));
    } else if (layout::is_among(key.text, layout::nested)) {
      expect(value, Kind::map, key.text);
      element_.children.push_back(ElementBuilder{key.text, value}.build());
    } else {
      element_.children.push_back(
          {.name = key.text, .at = value.whole(), .bulk = value.whole(), .foreign = true});
    }
  }

  static void add_items(const Member& list, std::string_view item_name, Element& parent) {
    // Before Tiled 1.2, tiles were an object with their ids as keys.
    if (item_name == "tile" && list.value.kind == Kind::map) {
      for (const auto& [id, item] : list.value.entries) {
        Element& tile = parent.children.emplace_back(ElementBuilder{item_name, item}.build());
        tile.attributes.insert(tile.attributes.begin(), {"id", id.text, item.whole()});
      }
      return;
    }
    for (const Node& item : items_of(list)) {
      parent.children.push_back(ElementBuilder{item_name, item}.build());
    }
  }

  void take_old_tile_properties() {
    MemberIndex lists = index_of(object_->find("tileproperties"));
    MemberIndex types = index_of(object_->find("tilepropertytypes"));
    for (Element& tile : element_.children) {
      if (tile.name != "tile") continue;
      if (const auto own = lists.extract(tile.get("id"))) {
        add_properties(*own.mapped(), types[own.key()], tile);
      }
    }
    for (const auto& [id, list] : lists) {
      add_properties(*list, types[id], element_.add("tile", list->whole()).set("id", id));
    }
  }

  void add_layer(const Node& layer) {
    expect(layer, Kind::map);
    const std::string type = scalar_at(&layer, "type");
    if (type != "tilelayer" && (type == "layer" || !is_layer(type))) {
      throw InputError(
          type.empty() ? layer.whole() : layer.find("type")->span, "tiled-value",
          "the layer type '{}' is not one of tilelayer, objectgroup, imagelayer, group", type);
    }
    element_.children.push_back(
        ElementBuilder{type == "tilelayer" ? "layer" : type, layer}.build());
  }

  static void take_cells(const Node& cells, Element& holder) {
    holder.at = cells.whole();
    if (cells.text.empty()) {
      holder.bulk = inside(cells);
    } else {
      holder.text = cells.text;
    }
  }

  static std::string points_of(const Member& outline) {
    std::vector<std::string> points;
    points.reserve(outline.value.items.size());
    for (const Node& point : items_of(outline)) {
      points.push_back(scalar_at(&point, "x") + ',' + scalar_at(&point, "y"));
    }
    return join(points, " ");
  }

  static std::string indexes_of(const Node& list) {
    std::vector<std::string> indexes;
    indexes.reserve(list.items.size());
    for (const Node& index : list.items) indexes.push_back(index.text == "-1" ? "" : index.text);
    return join(indexes, ",");
  }

  const Node* object_;
  Element element_;
};

/// Files from before Tiled 1.0, and from other programs, do not say what they are.
std::string root_name(const Node& root) {
  std::string type = scalar_at(&root, "type");
  if (!type.empty() || member_of(&root, "tilewidth") == nullptr) return type;
  return root.find("layers") != nullptr ? "map" : "tileset";
}

}  // namespace

const Node& json_member(const Node& object, std::string_view key) {
  static const Node none;
  const Node* value = member_of(&object, key);
  return value != nullptr ? *value : none;
}

Element parse_json_object(std::string_view name, const Node& object) {
  return ElementBuilder{name, object}.build();
}

Element parse_json_property(const Node& object) {
  expect(object, Kind::map);
  Element property{"property", object.whole()};
  fill_property(property.set("name", scalar_at(&object, "name")), json_member(object, "value"),
                &object);
  return property;
}

Element parse_json(const Source& source) {
  const Node root = data::parse_json(source.span_of(source.text()), layout::json_format);
  const std::string name = root_name(root);
  return is_root(name) ? ElementBuilder{name, root}.build() : Element{.at = root.whole()};
}

}  // namespace edkit::tiled

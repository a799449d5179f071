#include <algorithm>
#include <map>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/text.hpp"
#include "edkit/tiled/syntax/json.hpp"
#include "edkit/tiled/syntax/json_layout.hpp"
#include "edkit/tiled/syntax/syntax.hpp"

namespace edkit::tiled {
namespace {

using Kind = Json::Kind;

void expect(const Json& value, Kind kind) {
  if (value.kind == kind) return;
  throw InputError(value.at, "tiled-syntax", "{} must be {}",
                   value.key.empty() ? "this item" : "'" + value.key + "'",
                   kind == Kind::array ? "an array" : "an object");
}

const std::vector<Json>& items_of(const Json& array) {
  expect(array, Kind::array);
  return array.items;
}

/// Without its quotes or brackets.
Span inside(const Json& value) {
  return {value.at.source, value.at.begin + 1, value.at.end - 1};
}

std::string scalar_of(const Json& value) {
  if (value.is_container()) {
    throw InputError(value.at, "tiled-syntax", "expected a single value here");
  }
  if (value.kind == Kind::string && value.text.empty()) return std::string{inside(value).text()};
  return value.kind == Kind::null ? "" : value.text;
}

std::string scalar_at(const Json* object, std::string_view key) {
  const Json* value = object != nullptr ? object->member(key) : nullptr;
  return value != nullptr ? scalar_of(*value) : "";
}

Attribute attribute_of(std::string_view name, const Json& value) {
  if (value.kind == Kind::string) return {std::string{name}, scalar_of(value), inside(value)};
  const bool is_flag = value.kind == Kind::boolean && layout::is_among(name, layout::flags);
  const std::string flag = value.text == "true" ? "1" : "0";
  return {std::string{name}, is_flag ? flag : scalar_of(value), value.at, true};
}

/// An object's members by key, for looking up as many as it has.
using MemberIndex = std::map<std::string_view, const Json*>;

MemberIndex index_of(const Json* object) {
  MemberIndex index;
  if (object == nullptr) return index;
  for (const Json& member : object->items) index.emplace(member.key, &member);
  return index;
}

/// `types` has the keys that describe `value`. For a member of a class it may be null.
void fill_property(Element& property, const Json& value, const Json* types) {
  std::string type = scalar_at(types, "type");
  if (type.empty()) type = layout::evident_type(value);
  if (type != "string") property.set("type", type);
  const std::string custom_type = scalar_at(types, "propertytype");
  if (!custom_type.empty()) property.set("propertytype", custom_type);

  if (value.kind == Kind::array) {
    for (const Json& item : value.items) {
      const Json* inner = item.member("value");
      fill_property(property.add("item", item.at), inner != nullptr ? *inner : item, &item);
    }
  } else if (value.kind != Kind::object) {
    property.attributes.push_back({"value", scalar_of(value), value.at});
  } else if (!value.items.empty()) {
    MemberIndex described =
        index_of(types != nullptr ? types->member(layout::member_types) : nullptr);
    Element& members = property.add("properties", value.at);
    for (const Json& member : value.items) {
      fill_property(members.add("property", member.at).set("name", member.key), member,
                    described[member.key]);
    }
  }
}

/// Before Tiled 1.2, properties were an object, with their types in `old_types`.
void add_properties(const Json& list, const Json* old_types, Element& owner) {
  if (list.items.empty()) return;
  Element& properties = owner.add("properties", list.at);
  MemberIndex type_of = index_of(old_types);
  for (const Json& entry : list.items) {
    Element& property = properties.add("property", entry.at);
    if (list.kind == Kind::object) {
      Json types{Kind::object};
      if (const Json* type = type_of[entry.key]) types.add("type", *type);
      fill_property(property.set("name", entry.key), entry, &types);
    } else {
      expect(entry, Kind::object);
      const Json* value = entry.member("value");
      const Json none;
      fill_property(property.set("name", scalar_at(&entry, "name")),
                    value != nullptr ? *value : none, &entry);
    }
  }
}

Element& child_named(Element& parent, std::string_view name, Span at) {
  const auto found = std::ranges::find_if(
      parent.children, [&](const Element& child) { return child.name == name && !child.foreign; });
  return found != parent.children.end() ? *found : parent.add(std::string{name}, at);
}

/// Puts `first` in front, in that order, and leaves the order of the rest.
template <class Item, std::size_t Size>
void bring_forward(std::vector<Item>& items, const std::array<const char*, Size>& first) {
  std::ranges::stable_sort(items, {}, [&](const Item& item) {
    return std::ranges::find(first, std::string_view{item.name});
  });
}

/// JSON has its keys in any order, and TMX needs tilesets before layers. The rest is for the eye.
void arrange_as_tmx(Element& element) {
  constexpr std::array attributes{"version",  "tiledversion", "orientation", "renderorder", "id",
                                  "firstgid", "tileid",       "source",      "template",    "name",
                                  "type",     "class",        "gid",         "x",           "y",
                                  "width",    "height",       "tilewidth",   "tileheight"};
  constexpr std::array children{"editorsettings",  "tileoffset",   "grid",
                                "transformations", "properties",   "tileset",
                                "image",           "terraintypes", "tile"};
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
  ElementBuilder(std::string_view name, const Json& object)
      : object_(&object),
        element_{std::string{name}, {object.at.source, object.at.begin, object.at.begin + 1}} {}

  Element build() && {
    expect(*object_, Kind::object);
    for (const Json& member : object_->items) {
      if (member.kind == Kind::null || is_implied(member.key)) continue;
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

  bool take_hoisted(const Json& member) {
    const auto* rule = std::ranges::find(layout::hoisted, member.key, &layout::Hoisted::key);
    if (rule == layout::hoisted.end()) return false;
    Attribute attribute = attribute_of(rule->attribute, member);
    if (attribute.name == "trans" && attribute.value.starts_with('#')) attribute.value.erase(0, 1);
    if (attribute.value.empty()) return true;
    Element& child = child_named(element_, rule->child, member.at);
    child.attributes.push_back(std::move(attribute));
    arrange_as_tmx(child);
    return true;
  }

  bool take_special(const Json& member) {
    const std::string& key = member.key;
    if (key == "properties") {
      add_properties(member, object_->member("propertytypes"), element_);
    } else if (key == "layers") {
      for (const Json& layer : items_of(member)) add_layer(layer);
    } else if (key == "data" && (element_.name == "layer" || element_.name == "chunk")) {
      take_cells(member,
                 element_.name == "chunk" ? element_ : child_named(element_, key, member.at));
    } else if (key == "chunks") {
      add_items(member, "chunk", child_named(element_, "data", member.at));
    } else if (key == "text" && element_.name == "text") {
      element_.text = scalar_of(member);
    } else if (layout::is_among(key, layout::marks)) {
      if (member.text == "true") element_.add(key, member.at);
    } else if (layout::is_among(key, layout::outlines)) {
      element_.add(key, member.at).attributes.push_back({"points", points_of(member), member.at});
    } else if ((key == "terrain" || key == "wangid") && member.kind == Kind::array) {
      element_.attributes.push_back({key, indexes_of(member), member.at});
    } else {
      return false;
    }
    return true;
  }

  bool take_list(const Json& member) {
    const auto* list = std::ranges::find_if(layout::lists, [&](const layout::List& each) {
      return each.parent == element_.name && each.key == member.key;
    });
    if (list == layout::lists.end()) return false;
    if (list->wrapper.empty()) {
      add_items(member, list->item, element_);
    } else if (!member.items.empty()) {
      add_items(member, list->item, element_.add(std::string{list->wrapper}, member.at));
    }
    return true;
  }

  void take_plain(const Json& member) {
    if (!member.is_container()) {
      element_.attributes.push_back(attribute_of(member.key, member));
    } else if (layout::is_among(member.key, layout::nested)) {
      element_.children.push_back(ElementBuilder{member.key, member}.build());
    } else {
      element_.children.push_back(
          {.name = member.key, .at = member.at, .bulk = member.at, .foreign = true});
    }
  }

  /// Before Tiled 1.2, tiles were an object with their ids as keys.
  static void add_items(const Json& list, std::string_view item_name, Element& parent) {
    const bool by_id = item_name == "tile" && list.kind == Kind::object;
    for (const Json& item : by_id ? list.items : items_of(list)) {
      Element& child = parent.children.emplace_back(ElementBuilder{item_name, item}.build());
      if (by_id) child.attributes.insert(child.attributes.begin(), {"id", item.key, item.at});
    }
  }

  void take_old_tile_properties() {
    MemberIndex lists = index_of(object_->member("tileproperties"));
    MemberIndex types = index_of(object_->member("tilepropertytypes"));
    for (Element& tile : element_.children) {
      if (tile.name != "tile") continue;
      if (const auto own = lists.extract(tile.get("id"))) {
        add_properties(*own.mapped(), types[own.key()], tile);
      }
    }
    for (const auto& [id, list] : lists) {
      add_properties(*list, types[id], element_.add("tile", list->at).set("id", id));
    }
  }

  void add_layer(const Json& layer) {
    expect(layer, Kind::object);
    const std::string type = scalar_at(&layer, "type");
    if (type != "tilelayer" && (type == "layer" || !is_layer(type))) {
      throw InputError(
          type.empty() ? layer.at : layer.member("type")->at, "tiled-value",
          "the layer type '{}' is not one of tilelayer, objectgroup, imagelayer, group", type);
    }
    element_.children.push_back(
        ElementBuilder{type == "tilelayer" ? "layer" : type, layer}.build());
  }

  static void take_cells(const Json& cells, Element& holder) {
    holder.at = cells.at;
    if (cells.text.empty()) {
      holder.bulk = inside(cells);
    } else {
      holder.text = cells.text;
    }
  }

  static std::string points_of(const Json& outline) {
    std::vector<std::string> points;
    points.reserve(outline.items.size());
    for (const Json& point : items_of(outline)) {
      points.push_back(scalar_at(&point, "x") + ',' + scalar_at(&point, "y"));
    }
    return join(points, " ");
  }

  static std::string indexes_of(const Json& list) {
    std::vector<std::string> indexes;
    indexes.reserve(list.items.size());
    for (const Json& index : list.items) indexes.push_back(index.text == "-1" ? "" : index.text);
    return join(indexes, ",");
  }

  const Json* object_;
  Element element_;
};

/// Files from before Tiled 1.0, and from other programs, do not say what they are.
std::string root_name(const Json& root) {
  std::string type = scalar_at(&root, "type");
  if (!type.empty()) return type;
  if (root.member("layers") != nullptr && root.member("tilewidth") != nullptr) return "map";
  return root.member("tilewidth") != nullptr ? "tileset" : "";
}

}  // namespace

Element parse_json(const Source& source) {
  const Json root = read_json(source);
  const std::string name = root_name(root);
  return is_root(name) ? ElementBuilder{name, root}.build() : Element{.at = root.at};
}

}  // namespace edkit::tiled

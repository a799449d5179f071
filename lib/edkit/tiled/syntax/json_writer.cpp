#include <algorithm>

#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"
#include "edkit/image/geometry.hpp"
#include "edkit/tiled/cells.hpp"
#include "edkit/tiled/syntax/cell_data.hpp"
#include "edkit/tiled/syntax/json.hpp"
#include "edkit/tiled/syntax/json_layout.hpp"
#include "edkit/tiled/syntax/syntax.hpp"

namespace edkit::tiled {
namespace {

Json json_string(std::string_view text) {
  return {Json::Kind::string, std::string{text}};
}

/// Text that is JSON already.
Json json_verbatim(std::string text) {
  return {Json::Kind::number, std::move(text)};
}

Json json_flag(std::string_view text) {
  return {Json::Kind::boolean, text == "1" || text == "true" ? "true" : "false"};
}

/// XML allows spellings that JSON does not, such as `.5`. What is no number stays a string.
Json json_number(std::string_view text) {
  if (const auto whole = parse_integer(trim(text))) return json_verbatim(std::to_string(*whole));
  if (const auto real = parse_real(trim(text))) return json_verbatim(fmt::format("{}", *real));
  return json_string(text);
}

/// A corner with no terrain is -1. Before Tiled 1.5, a Wang id was eight hexadecimal digits.
Json json_indexes(std::string_view text) {
  Json list{Json::Kind::array};
  if (text.starts_with("0x")) {
    const std::int64_t digits = parse_integer(text.substr(2), 16).value_or(0);
    for (int shift = 0; shift < 32; shift += 4) {
      list.add({}, json_verbatim(std::to_string((digits >> shift) & 0xF)));
    }
    return list;
  }
  for (const auto index : split(text, ',')) list.add({}, json_number(index.empty() ? "-1" : index));
  return list;
}

Json json_points(std::string_view text) {
  Json list{Json::Kind::array};
  for (const std::string_view pair : split(text, ' ')) {
    if (pair.empty()) continue;
    const auto coordinates = split(pair, ',');
    Json& point = list.add({}, {Json::Kind::object});
    point.add("x", json_number(coordinates.front()));
    point.add("y", json_number(coordinates.back()));
  }
  return list;
}

Json& array_under(std::string_view key, Json& object) {
  const auto found = std::ranges::find_if(object.items, [&](const Json& member) {
    return member.key == key && member.kind == Json::Kind::array;
  });
  return found != object.items.end() ? *found : object.add(key, {Json::Kind::array});
}

/// In JSON, the width and height of an infinite layer are those of the blocks around its chunks.
void describe_chunks(const Element& data, Json& layer) {
  image::Rect bounds;
  for (const Element& chunk : data.children) {
    const auto number = [&](std::string_view name) {
      constexpr double far = limits::tiled_coordinate;
      return static_cast<int>(std::clamp(parse_real(chunk.get(name)).value_or(0), -far, far));
    };
    bounds = enclosing(bounds, {number("x"), number("y"), number("width"), number("height")});
  }
  constexpr int side = Cells::block_side;
  bounds = image::Rect::from_edges(
      image::floor_div(bounds.x, side) * side, image::floor_div(bounds.y, side) * side,
      image::ceil_div(bounds.right(), side) * side, image::ceil_div(bounds.bottom(), side) * side);
  std::erase_if(layer.items,
                [](const Json& it) { return it.key == "width" || it.key == "height"; });
  for (const auto& [key, value] : {std::pair{"startx", bounds.x},
                                   {"starty", bounds.y},
                                   {"width", bounds.width},
                                   {"height", bounds.height}}) {
    layer.add(key, json_verbatim(std::to_string(value)));
  }
}

class JsonWriter {
 public:
  JsonWriter(const Element& root, const OnLoss& on_loss)
      : on_loss_(&on_loss), infinite_(json_flag(root.get("infinite")).text == "true") {}

  /// `type` is empty where JSON does not state it.
  Json object_for(const Element& element, std::string_view type = {}) const {
    Json object{Json::Kind::object};
    if (!type.empty()) object.add("type", json_string(type == "layer" ? "tilelayer" : type));
    for (const Attribute& each : element.attributes) object.add(each.name, value_of(each));
    add_defaults(element, object);
    if (element.name == "text") object.add("text", checked_string(element.text, element.at));
    for (const Element& child : element.children) add_child(child, element, object);
    add_required_members(element, object);
    return object;
  }

 private:
  Json checked_string(std::string_view text, Span at) const {
    if (!is_utf8(text)) (*on_loss_)(at, "this text is not UTF-8, so JSON cannot hold all of it");
    return json_string(text);
  }

  Json value_of(const Attribute& attribute) const {
    const auto& [name, value, at, bare] = attribute;
    if (layout::is_among(name, layout::flags)) return json_flag(value);
    if (layout::is_among(name, layout::numbers)) return json_number(value);
    if (name == "terrain" || name == "wangid") return json_indexes(value);
    if (name == "trans" && !value.starts_with('#')) return json_string('#' + value);
    return bare ? json_verbatim(value) : checked_string(value, at);
  }

  void add_defaults(const Element& element, Json& object) const {
    for (const layout::Default& usual : layout::defaults) {
      if (usual.applies_to(element) && element.find(usual.attribute) == nullptr) {
        object.add(usual.attribute,
                   value_of({std::string{usual.attribute}, std::string{usual.value}}));
      }
    }
  }

  static void add_required_members(const Element& element, Json& object) {
    if (element.name == "map") array_under("tilesets", object);
    if (element.name == "map" || element.name == "group") array_under("layers", object);
    if (element.name == "objectgroup") array_under("objects", object);
    if (element.name == "imagelayer" && object.member("image") == nullptr) {
      object.add("image", json_string(""));
    }
  }

  void add_child(const Element& child, const Element& parent, Json& object) const {
    const std::string& name = child.name;
    if (child.foreign) {
      object.add(name, json_verbatim(std::string{child.content()}));
    } else if (name == "properties") {
      Json& list = array_under(name, object);
      for (const Element& property : child.children) list.add({}, property_for(property));
    } else if (is_layer(name) && parent.name != "tile") {
      array_under("layers", object).add({}, object_for(child, name));
    } else if (name == "image" || name == "data") {
      add_hoisted(child, parent, object);
    } else if (layout::is_among(name, layout::marks)) {
      object.add(name, json_flag("1"));
    } else if (layout::is_among(name, layout::outlines)) {
      object.add(name, json_points(child.get("points")));
    } else if (add_to_list(child, parent, object)) {
      return;
    } else if (layout::is_among(name, layout::nested)) {
      object.add(name, object_for(child, is_layer(name) ? name : ""));
    } else {
      (*on_loss_)(child.at,
                  fmt::format("'{}' is no part of Tiled's format, and JSON cannot hold it", name));
    }
  }

  bool add_to_list(const Element& child, const Element& parent, Json& object) const {
    const auto* list = std::ranges::find_if(layout::lists, [&](const layout::List& each) {
      return each.parent == parent.name &&
             (each.wrapper.empty() ? each.item : each.wrapper) == child.name;
    });
    if (list == layout::lists.end()) return false;
    Json& items = array_under(list->key, object);
    for (const Element& item : list->wrapper.empty() ? std::span{&child, 1} : child.children) {
      items.add({}, object_for(item));
    }
    return true;
  }

  void add_hoisted(const Element& child, const Element& parent, Json& object) const {
    if (child.name == "image" && child.child("data") != nullptr) {
      (*on_loss_)(child.at, "this image is embedded in the file, which JSON cannot do");
      return;
    }
    for (const layout::Hoisted& rule : layout::hoisted) {
      const Attribute* attribute = rule.child == child.name ? child.find(rule.attribute) : nullptr;
      if (attribute != nullptr) object.add(rule.key, value_of(*attribute));
    }
    if (child.name == "data") add_cells(child, parent, object);
  }

  void add_cells(const Element& data, const Element& layer, Json& object) const {
    const bool chunked = !data.children.empty() || (infinite_ && trim(data.content()).empty());
    if (!chunked) {
      object.add("data", cells_of(data, layer));
      return;
    }
    describe_chunks(data, object);
    Json& chunks = array_under("chunks", object);
    for (const Element& chunk : data.children) {
      chunks.add({}, object_for(chunk)).add("data", cells_of(chunk, layer));
    }
  }

  static Json cells_of(const Element& holder, const Element& layer) {
    if (!is_base64(layer)) return json_verbatim("[\n" + csv_in_rows(holder, layer, "\n") + ']');
    Json text = json_string(holder.content());
    std::erase_if(text.text, [](char c) { return c <= ' '; });
    return text;
  }

  /// For an item of a list too, which is a property without a name.
  Json property_for(const Element& property) const {
    Json object{Json::Kind::object};
    if (const Attribute* name = property.find("name")) object.add("name", value_of(*name));
    const std::string_view type = property.get("type").empty() ? "string" : property.get("type");
    object.add("type", json_string(type));
    if (const Attribute* custom = property.find("propertytype")) {
      object.add(custom->name, value_of(*custom));
    }
    if (type == "class") {
      add_members(property, object);
    } else {
      object.add("value", plain_value(property, type));
    }
    return object;
  }

  Json plain_value(const Element& property, std::string_view type) const {
    const std::string_view value = property.get("value");
    if (type == "bool") return json_flag(value);
    if (type == "int" || type == "float" || type == "object") {
      return json_number(value.empty() ? "0" : value);
    }
    if (type != "list") return checked_string(value, property.at);
    Json items{Json::Kind::array};
    for (const Element& item : property.children) items.add({}, property_for(item));
    return items;
  }

  void add_members(const Element& property, Json& object) const {
    Json values{Json::Kind::object};
    Json types{Json::Kind::object};
    const Element none;
    const Element* members = property.child("properties");
    for (const Element& member : (members != nullptr ? *members : none).children) {
      Json described = property_for(member);
      const Json& value = values.add(member.get("name"), *described.member("value"));
      std::erase_if(described.items, [&](const Json& part) {
        return part.key == "name" || part.key == "value" ||
               (part.key == "type" && part.text == layout::evident_type(value));
      });
      if (!described.items.empty()) types.add(member.get("name"), std::move(described));
    }
    object.add("value", std::move(values));
    if (!types.items.empty()) object.add(layout::member_types, std::move(types));
  }

  const OnLoss* on_loss_;
  bool infinite_;
};

}  // namespace

std::string write_json(const Element& root, const OnLoss& on_loss) {
  return print_json(JsonWriter{root, on_loss}.object_for(root, root.name));
}

}  // namespace edkit::tiled

#include <array>

#include "edkit/base/checksum.hpp"
#include "edkit/base/text.hpp"
#include "edkit/inspect/contents.hpp"
#include "edkit/tiled/decoded.hpp"
#include "edkit/tiled/meaning.hpp"
#include "edkit/tiled/paths.hpp"
#include "edkit/tiled/syntax/json_layout.hpp"

namespace edkit::inspect {
namespace {

using tiled::Attribute;
using tiled::Element;
using tiled::layout::is_among;

/// Attributes that say how a file was saved, or that follow from other attributes.
constexpr std::array bookkeeping{"version",     "tiledversion", "compressionlevel",
                                 "nextlayerid", "nextobjectid", "firstgid",
                                 "gid",         "tilecount",    "columns"};

Checksum image_checksum(const Element& data) {
  if (!data.decoded) return checksum_of(bytes_of(trim(data.content())));
  const std::span pixels = data.decoded->pixels.pixels();
  return checksum_of(
      ByteView{reinterpret_cast<const std::uint8_t*>(pixels.data()), pixels.size_bytes()});
}

/// Whether an attribute means nothing to a map of this kind.
bool is_ignored(const Element& map, std::string_view attribute) {
  const std::string_view orientation = map.get("orientation");
  if (attribute == "hexsidelength") return orientation != "hexagonal";
  if (attribute.starts_with("stagger"))
    return orientation != "hexagonal" && orientation != "staggered";
  // The size of an isometric map places its origin, even if it is infinite.
  return (attribute == "width" || attribute == "height") && map.get("infinite") == "1" &&
         orientation != "isometric";
}

bool is_bookkeeping(const Element& element, std::string_view attribute) {
  const bool is_size = attribute == "width" || attribute == "height";
  if (tiled::is_layer(element.name)) return is_size || attribute == "id";
  if (element.name == "image") return is_size;
  if (element.name == "tile" && attribute == "id") return true;  // the id is in the field's name
  return is_among(attribute, bookkeeping) ||
         (element.name == "map" && is_ignored(element, attribute));
}

bool is_own_part(const Element& child, const Element& parent) {
  if (parent.name == "map" && (child.name == "tileset" || child.name == "editorsettings"))
    return true;
  if (parent.name == "map" || parent.name == "group") return tiled::is_layer(child.name);
  return (parent.name == "layer" && child.name == "data") ||
         (parent.name == "objectgroup" && child.name == "object");
}

struct Flattener {
  const Files& files;
  Fields& fields;
  bool lacks_template;

  void add(const Element& element, const std::string& prefix) {
    for (const Attribute& attribute : element.attributes) {
      if (!is_bookkeeping(element, attribute.name)) add_attribute(element, attribute, prefix);
    }
    if (!trim(element.content()).empty())
      fields.set(prefix + "text", fmt::format("'{}'", element.content()));

    std::map<std::string_view, int> seen;
    for (const Element& child : element.children) {
      if (prefix.empty() && is_own_part(child, element)) continue;
      const int count = ++seen[child.name];
      if (child.name == "properties") {
        add_properties(child, prefix + "property ");
      } else if (element.name == "image" && child.name == "data") {
        fields.set(prefix + "checksum", checksum_text(image_checksum(child)));
      } else if (child.name == "tile") {
        add(child, fmt::format("{}tile {} > ", prefix, child.get("id")));
      } else if (child.attributes.empty() && child.children.empty() && child.content().empty()) {
        fields.set(prefix + child.name, "yes", "no");
      } else {
        add(child, prefix + child.name + (count > 1 ? fmt::format(" #{} > ", count) : " > "));
      }
    }
  }

  void add_attribute(const Element& element, const Attribute& attribute,
                     const std::string& prefix) {
    const std::string name{tiled::modern_name(element, attribute.name)};
    Field field{tiled::attribute_meaning(name, attribute.value)};
    if (const auto usual = tiled::usual_meaning(name)) field.usual = *usual;
    if (lacks_template && prefix.empty() && name != "x" && name != "y") {
      field.usual = "as in its template";
    }
    if (name == tiled::path_attribute(element))
      field.identity = file_named(attribute.value, element);
    fields.set(prefix + name, std::move(field));
  }

  /// `list` holds properties, the members of a class, or the items of a list.
  void add_properties(const Element& list, const std::string& prefix) {
    int items = 0;
    for (const Element& property : list.children) {
      if (property.name == "properties") add_properties(property, prefix);
      if (!tiled::is_property(property.name)) continue;
      // These only tell a return what was changed in Tiled.
      const std::string_view key = property.get("name");
      if (key == "edkit:base" || key == "edkit:checksum") continue;
      const std::string name =
          prefix +
          (property.name == "item" ? std::to_string(items++) : std::string{property.get("name")});
      Field field{tiled::property_meaning(property)};
      if (property.get("type") == "file")
        field.identity = file_named(property.get("value"), property);
      fields.set(name, std::move(field));
      add_properties(property, name + " > ");
    }
  }

  std::string file_named(std::string_view reference, const Element& element) const {
    if (reference.empty() || !element.at) return {};
    return files.absolute(tiled::resolve(reference, element.at.source->name())).string();
  }
};

}  // namespace

void add_element_fields(const tiled::Element& element, const Files& files, Fields& fields,
                        bool lacks_template) {
  Flattener{files, fields, lacks_template}.add(element, "");
}

}  // namespace edkit::inspect

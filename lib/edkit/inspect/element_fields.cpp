#include "edkit/inspect/element_fields.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "edkit/base/checksum.hpp"
#include "edkit/base/text.hpp"
#include "edkit/tiled/decoded.hpp"
#include "edkit/tiled/paths.hpp"
#include "edkit/tiled/syntax/json_layout.hpp"

namespace edkit::inspect {
namespace {

using tiled::Attribute;
using tiled::Element;
using tiled::layout::is_among;

/// Attributes that say how a file was saved, or that follow from others.
constexpr std::array bookkeeping{"version",     "tiledversion", "compressionlevel",
                                 "nextlayerid", "nextobjectid", "firstgid",
                                 "gid",         "tilecount",    "columns"};

struct Usual {
  std::string_view attribute;
  std::string_view value;
};

/// Tiled writes these only when they differ, and other programs always.
constexpr auto usual_values = std::to_array<Usual>({
    {"x", "0"},
    {"y", "0"},
    {"width", "0"},
    {"height", "0"},
    {"rotation", "0"},
    {"offsetx", "0"},
    {"offsety", "0"},
    {"parallaxx", "1"},
    {"parallaxy", "1"},
    {"parallaxoriginx", "0"},
    {"parallaxoriginy", "0"},
    {"opacity", "1"},
    {"visible", "1"},
    {"locked", "0"},
    {"repeatx", "0"},
    {"repeaty", "0"},
    {"infinite", "0"},
    {"margin", "0"},
    {"spacing", "0"},
    {"probability", "1"},
    {"name", "''"},
    {"class", "''"},
    {"draworder", "'topdown'"},
    {"renderorder", "'right-down'"},
    {"orientation", "'orthogonal'"},
});

std::string number_text(std::string_view text) {
  const auto number = parse_real(text);
  // Adding 0 turns -0 into 0.
  return number ? fmt::format("{}", *number + 0.0) : std::string{text};
}

std::string points_text(std::string_view text) {
  std::vector<std::string> points;
  for (const std::string_view point : split(trim(text), ' ')) {
    std::vector<std::string> numbers;
    for (const std::string_view number : split(point, ',')) numbers.push_back(number_text(number));
    points.push_back(join(numbers, ","));
  }
  return join(points, " ");
}

std::string quoted(std::string_view text) {
  return fmt::format("'{}'", text);
}

std::string color_text(std::string_view text) {
  return '#' + to_lower(text.substr(text.starts_with('#') ? 1 : 0));
}

std::string attribute_text(std::string_view name, std::string_view value) {
  if (is_among(name, tiled::layout::numbers) || is_among(name, tiled::layout::flags)) {
    return number_text(value);
  }
  if (name == "points") return points_text(value);
  return name.ends_with("color") || name == "trans" ? color_text(value) : quoted(value);
}

std::string property_text(const Element& property, std::string_view type) {
  const std::string_view value =
      property.find("value") != nullptr ? property.get("value") : property.content();
  std::string text = type == "string" || type == "file" ? quoted(value) : std::string{value};
  if (type == "int" || type == "float" || type == "object") text = number_text(value);
  if (type == "color") text = color_text(value);
  if (type == "string" && property.find("propertytype") == nullptr) return text;
  const std::string_view custom = property.get("propertytype");
  return fmt::format("{}{}({})", text, text.empty() ? "" : " ", custom.empty() ? type : custom);
}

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
  if (element.name == "tile" && attribute == "id") return true;  // it is in the field's name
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

class Flattener {
 public:
  Flattener(const Files& files, Absent absent, Fields& fields)
      : files_(&files), absent_(absent), fields_(&fields) {}

  void add(const Element& element, const std::string& prefix) {
    for (const Attribute& attribute : element.attributes) {
      if (!is_bookkeeping(element, attribute.name)) add_attribute(element, attribute, prefix);
    }
    if (!trim(element.content()).empty()) fields_->set(prefix + "text", quoted(element.content()));

    std::map<std::string_view, int> seen;
    for (const Element& child : element.children) {
      if (prefix.empty() && is_own_part(child, element)) continue;
      const int count = ++seen[child.name];
      if (child.name == "properties") {
        add_properties(child, prefix + "property ");
      } else if (element.name == "image" && child.name == "data") {
        fields_->set(prefix + "checksum", checksum_text(image_checksum(child)));
      } else if (child.name == "tile") {
        add(child, fmt::format("{}tile {} > ", prefix, child.get("id")));
      } else if (child.attributes.empty() && child.children.empty() && child.content().empty()) {
        fields_->set(prefix + child.name, "yes", "no");
      } else {
        add(child, prefix + child.name + (count > 1 ? fmt::format(" #{} > ", count) : " > "));
      }
    }
  }

 private:
  void add_attribute(const Element& element, const Attribute& attribute,
                     const std::string& prefix) {
    // Tiled has changed its word for this twice.
    const bool is_class =
        attribute.name == "type" && (element.name == "object" || element.name == "tile");
    const std::string name = is_class ? "class" : attribute.name;
    Field field{attribute_text(name, attribute.value)};
    const auto* const usual = std::ranges::find(usual_values, name, &Usual::attribute);
    if (usual != usual_values.end()) field.usual = usual->value;
    if (absent_ == Absent::inherited && prefix.empty() && name != "x" && name != "y") {
      field.usual = "as in its template";
    }
    if (name == tiled::path_attribute(element))
      field.identity = file_named(attribute.value, element);
    fields_->set(prefix + name, std::move(field));
  }

  /// Also the members of a class, and the items of a list.
  void add_properties(const Element& list, const std::string& prefix) {
    int items = 0;
    for (const Element& property : list.children) {
      if (property.name == "properties") add_properties(property, prefix);
      if (property.name != "property" && property.name != "item") continue;
      // It follows from the cells, and only tells which of them were painted in Tiled.
      if (property.get("name") == "edkit:checksum") continue;
      const std::string name =
          prefix +
          (property.name == "item" ? std::to_string(items++) : std::string{property.get("name")});
      const std::string_view type = property.get("type").empty() ? "string" : property.get("type");
      Field field{property_text(property, type)};
      if (type == "file") field.identity = file_named(property.get("value"), property);
      fields_->set(name, std::move(field));
      add_properties(property, name + " > ");
    }
  }

  std::string file_named(std::string_view reference, const Element& element) const {
    if (reference.empty() || !element.at) return {};
    return files_->absolute(tiled::resolve(reference, element.at.source->name())).string();
  }

  const Files* files_;
  Absent absent_;
  Fields* fields_;
};

}  // namespace

void add_element_fields(const tiled::Element& element, const Files& files, Fields& fields,
                        Absent absent) {
  Flattener{files, absent, fields}.add(element, "");
}

}  // namespace edkit::inspect

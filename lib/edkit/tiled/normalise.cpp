#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/tiled/cells.hpp"
#include "edkit/tiled/syntax/cell_data.hpp"
#include "edkit/tiled/syntax/json_layout.hpp"
#include "edkit/tiled/syntax/syntax.hpp"

namespace edkit::tiled {
namespace {

/// Tiled's rule for a `bool` property, and for a flag in JSON.
bool counts_as_true(std::string_view text) {
  return !text.empty() && parse_real(text) != 0.0 && !equal_ignoring_case(text, "false");
}

bool has_flags(std::string_view element) {
  return is_layer(element) || element == "map" || element == "object" || element == "text" ||
         element == "transformations";
}

/// Tiled reads all other attributes as integers, and in TMX it then reads `16.0` as 0.
bool may_have_fraction(std::string_view element, std::string_view attribute) {
  constexpr std::array box{"x", "y", "width", "height"};
  constexpr std::array reals{"rotation", "opacity", "offsetx", "offsety", "probability"};
  return (element == "object" && layout::is_among(attribute, box)) ||
         layout::is_among(attribute, reals) || attribute.starts_with("parallax");
}

bool is_infinite_or_nan(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return layout::is_among(to_lower(text), std::array{"nan", "inf", "infinity"});
}

void normalise_number(std::string& value, bool is_integer) {
  std::string_view text = trim(value);
  if (text.starts_with('+')) text.remove_prefix(1);
  const auto number = parse_real(text);
  if (!number) return;
  const bool has_point = text.find_first_of(".eE") != std::string_view::npos;
  const bool is_whole = is_integer && has_point && *number == std::floor(*number);
  value = is_whole ? fmt::format("{:.0f}", *number) : std::string{text};
}

class Normaliser {
 public:
  Normaliser(Element& element, Syntax syntax, Diagnostics& diagnostics)
      : element_(&element), name_(element.name), syntax_(syntax), diagnostics_(&diagnostics) {}

  void run() {
    auto& attributes = element_->attributes;
    std::size_t kept = 0;
    for (Attribute& attribute : attributes) {
      if (!keeps(attribute)) continue;
      if (&attribute != &attributes[kept]) std::swap(attribute, attributes[kept]);
      ++kept;
    }
    attributes.resize(kept);
    if (name_ == "imagelayer") place_image_layer();
    if (name_ == "tile" && syntax_ == Syntax::tmx) animate_by_properties();
    // Tiled draws a tile nowhere if its place is no number.
    if (lacks_place_ && element_->find("gid") != nullptr) element_->replace("visible", 0);
  }

 private:
  /// Respells the attribute, or returns false if it counts as absent.
  bool keeps(Attribute& attribute) {
    const std::string_view name = attribute.name;
    std::string& value = attribute.value;
    if (has_flags_ && layout::is_among(name, layout::flags)) return keeps_flag(attribute);
    if (value.empty() && (name == "source" || name == "template")) {
      return name_ != "tileset" && name_ != "object";
    }
    if (name == "value" && is_property(name_)) {
      const std::string_view type = element_->get("type");
      if (type == "bool") value = counts_as_true(value) ? "true" : "false";
      if (type == "int" || type == "object" || type == "float")
        normalise_number(value, type != "float");
      return true;
    }
    const bool is_plain = std::ranges::all_of(value, is_digit);
    return is_plain || !layout::is_among(name, layout::numbers) || keeps_number(attribute);
  }

  bool keeps_flag(Attribute& flag) const {
    if (syntax_ == Syntax::json || parse_integer(trim(flag.value))) {
      flag.value = counts_as_true(trim(flag.value)) ? "1" : "0";
      return true;
    }
    const char* usual = flag.name == "visible" || flag.name == "kerning" ? "true" : "false";
    if (!flag.value.empty() && !equal_ignoring_case(flag.value, usual)) {
      diagnostics_->warning(flag.at, "tiled-value",
                            "{} '{}' is ignored, as it is by Tiled; write 0 or 1", flag.name,
                            flag.value);
    }
    return false;
  }

  bool keeps_number(Attribute& number) {
    if (is_infinite_or_nan(number.value)) {
      diagnostics_->warning(number.at, "tiled-value", "{} '{}' is not a number, and is ignored",
                            number.name, number.value);
      const bool is_place = number.name == "x" || number.name == "y";
      lacks_place_ |= is_place;
      number.value = "0";
      return is_place;
    }
    normalise_number(number.value, !may_have_fraction(name_, number.name));
    if (number.name == "gid") {
      if (const auto gid = parse_gid(number.value)) number.value = std::to_string(*gid);
    }
    return true;
  }

  /// Before Tiled 0.15, x and y placed the image. They still do in TMX, if there is no `offsetx`.
  void place_image_layer() {
    if (element_->find("offsetx") != nullptr) return;
    const double x = parse_real(element_->get("x")).value_or(0);
    const double y = parse_real(element_->get("y")).value_or(0);
    if (x == 0 && y == 0 && element_->find("offsety") == nullptr) return;
    element_->replace("offsetx", syntax_ == Syntax::tmx ? x : 0);
    if (syntax_ == Syntax::tmx) element_->replace("offsety", y);
  }

  /// Before Tiled 0.10 had animations, games stated them in properties. Tiled still reads these
  /// properties in TMX.
  void animate_by_properties() {
    const Element* properties = element_->child("properties");
    const Element* stated = element_->child("animation");
    if (properties == nullptr || (stated != nullptr && !stated->children.empty())) return;
    std::map<std::string_view, std::int64_t> numbers;
    for (const Element& property : properties->children) {
      if (!property.get("name").starts_with("animation-")) continue;
      numbers[property.get("name")] = std::clamp<std::int64_t>(
          parse_integer(trim(property.get("value"))).value_or(0), 0, gid_number / 2);
    }
    Element animation{"animation", properties->at};
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const auto tile = numbers.find(fmt::format("animation-frame{}", i));
      const auto hundredths = numbers.find(fmt::format("animation-delay{}", i));
      if (tile == numbers.end() || hundredths == numbers.end()) break;
      animation.add("frame", animation.at)
          .set("tileid", tile->second)
          .set("duration", hundredths->second * 10);
    }
    if (animation.children.empty()) return;
    element_->remove_children("animation");
    element_->children.push_back(std::move(animation));
  }

  Element* element_;
  std::string_view name_;
  bool has_flags_ = has_flags(name_);
  Syntax syntax_;
  Diagnostics* diagnostics_;
  bool lacks_place_ = false;
};

}  // namespace

void normalise(Element& element, Syntax syntax, Diagnostics& diagnostics) {
  Normaliser{element, syntax, diagnostics}.run();
  for (Element& child : element.children) normalise(child, syntax, diagnostics);
}

}  // namespace edkit::tiled

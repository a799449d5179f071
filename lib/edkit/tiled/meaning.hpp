#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "edkit/tiled/element.hpp"

/// One spelling for each value, so that two files mean the same where these texts are equal.
namespace edkit::tiled {

/// A number, a colour, a list of points, or else the text in quotes.
std::string attribute_meaning(std::string_view name, std::string_view value);
/// What an attribute means when it is left out. Empty if Tiled has no default for it.
std::optional<std::string_view> usual_meaning(std::string_view name);
/// A property's value, followed by its type in brackets unless it is a plain string.
std::string property_meaning(const Element& property);
/// The name under which an attribute is compared. Tiled has changed its word for `class` twice.
std::string_view modern_name(const Element& element, std::string_view attribute);

}  // namespace edkit::tiled

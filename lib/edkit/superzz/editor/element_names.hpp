#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "edkit/superzz/tables/document.hpp"
#include "edkit/superzz/world/elements.hpp"

/// What a source tells of its elements.
namespace edkit::editor {

using KindConstants = std::map<std::string, std::uint8_t, std::less<>>;

/// The names of a source whose values could be kinds.
KindConstants kind_constants_of(const tables::Document& document);

/// A source knows the element `DOOR` as `_DOOR`.
constexpr std::string_view without_underscore(std::string_view name) {
  return name.starts_with('_') ? name.substr(1) : name;
}

/// Makes up elements for tables that come with no world, so that what they place can be seen.
world::Elements placeholder_elements(const tables::Document& document,
                                     const KindConstants& constants);

}  // namespace edkit::editor

#pragma once

#include <map>
#include <string_view>

#include "edkit/ldtk/value.hpp"
#include "edkit/tiled/element.hpp"

namespace edkit::ldtk {

/// The object that each entity of a level becomes, by the entity's `iid`.
using ObjectIds = std::map<std::string_view, int>;

/// The property that holds the `iid` of a level or an entity.
constexpr std::string_view iid_property = "ldtk:iid";

/// Adds a property for the `iid` of a level or an entity, and for each field that has a value.
void add_fields(Value holder, const ObjectIds& ids, tiled::Element& owner);

}  // namespace edkit::ldtk

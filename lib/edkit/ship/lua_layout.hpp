#pragma once

#include "edkit/data/node.hpp"

namespace edkit::ship {

/// What Tiled's Lua export has for a map or a tileset, from what its JSON has. It states the
/// defaults, except for the keys that came after Tiled 1.8.
data::Node lua_layout(const data::Node& json);

}  // namespace edkit::ship

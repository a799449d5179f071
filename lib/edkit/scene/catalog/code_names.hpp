#pragma once

#include <set>
#include <string>

#include "edkit/scene/project/asset_cache.hpp"

namespace edkit::scene {

/// Those of these names of prefabs and bitmaps, in lower case, to which the code in no script of a
/// project refers. A path in a string counts as a bitmap's name too.
std::set<std::string> absent_from_code(std::set<std::string> names, AssetCache& assets);

}  // namespace edkit::scene

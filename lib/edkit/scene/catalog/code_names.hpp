#pragma once

#include <set>
#include <string>

#include "edkit/scene/project/asset_cache.hpp"

namespace edkit::scene {

/// The words with which the code in any script of a project may refer to a prefab or a bitmap, in
/// lower case. A path in a string is there as a bitmap's name too.
std::set<std::string> names_in_code(AssetCache& assets);

}  // namespace edkit::scene

#pragma once

#include <string>

#include "edkit/data/node.hpp"
#include "edkit/scene/project/asset_cache.hpp"

namespace edkit::scene {

/// The scene's name. A document of another format or version is an `InputError`.
std::string compiled_name(const data::Node& document);
/// Reads a document that has such a name.
Scene read_compiled(const data::Node& document, AssetCache& assets, Diagnostics& diagnostics);

}  // namespace edkit::scene

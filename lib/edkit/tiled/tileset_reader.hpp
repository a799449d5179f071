#pragma once

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"
#include "edkit/tiled/document.hpp"

namespace edkit::tiled {

/// `element` defines the tileset, and stands in `file`.
Tileset read_tileset(const Element& element, const Path& file, const Files& files,
                     Diagnostics& diagnostics);

}  // namespace edkit::tiled

#pragma once

#include "edkit/base/diagnostics.hpp"
#include "edkit/tiled/document.hpp"

namespace edkit::tiled {

/// `element` defines the tileset, and stands in `file`.
Tileset read_tileset(const Element& element, const Path& file, Diagnostics& diagnostics);

}  // namespace edkit::tiled

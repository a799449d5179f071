#pragma once

#include <vector>

#include "edkit/formats/library.hpp"

namespace edkit::formats {

/// The entry of a Tiled map, which is read when it is asked for.
Entry tiled_entry(Library& library, const Path& file);

/// The one entry of a `.world` file. A map that is missing or is no map is reported, and left out.
std::vector<Entry> find_tiled_world(Library& library, const Path& file, Diagnostics& diagnostics);

}  // namespace edkit::formats

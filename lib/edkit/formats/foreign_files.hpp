#pragma once

#include <vector>

#include "edkit/formats/library.hpp"

/// The entries of other editors' files, each of which becomes a Tiled document.
namespace edkit::formats {

/// One for each frame. Several are named by their numbers, in a folder named after the file.
std::vector<Entry> find_promotion(Library& library, const Path& file, Diagnostics& diagnostics);

}  // namespace edkit::formats

#pragma once

#include <vector>

#include "edkit/formats/loader.hpp"

/// The entries of other editors' files, each of which becomes a Tiled document.
namespace edkit::formats {

std::vector<Entry> find_aseprite(Loader& loader, const Path& file, Diagnostics& diagnostics);

/// An entry for each world, which holds its levels. In a drawing, `Options::name` may name a world.
std::vector<Entry> find_ldtk(Loader& loader, const Path& file, Diagnostics& diagnostics);
/// Refuses a level's file, which means nothing without its project.
std::vector<Entry> find_ldtk_level(Loader& loader, const Path& file, Diagnostics& diagnostics);

/// An entry for each frame. Several frames are named by number, in a folder named after the file.
std::vector<Entry> find_promotion(Loader& loader, const Path& file, Diagnostics& diagnostics);

}  // namespace edkit::formats

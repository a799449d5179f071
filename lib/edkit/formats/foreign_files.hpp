#pragma once

#include <vector>

#include "edkit/formats/loader.hpp"

/// The entries of other editors' files, each of which becomes a Tiled document.
namespace edkit::formats {

std::vector<Entry> find_aseprite(Loader& loader, const Path& file, Diagnostics& diagnostics);

/// One for each of the project's worlds, which holds its levels. In a drawing, `Options::name` may
/// name a world.
std::vector<Entry> find_ldtk(Loader& loader, const Path& file, Diagnostics& diagnostics);
/// Refuses a level's file, which means nothing without its project.
std::vector<Entry> find_ldtk_level(Loader& loader, const Path& file, Diagnostics& diagnostics);

/// One for each frame. Several are named by their numbers, in a folder named after the file.
std::vector<Entry> find_promotion(Loader& loader, const Path& file, Diagnostics& diagnostics);

}  // namespace edkit::formats

#pragma once

#include <string_view>
#include <vector>

#include "edkit/formats/loader.hpp"

/// The entries of Tiled's files.
namespace edkit::formats {

std::vector<Entry> find_tiled_map(Loader& loader, const Path& file, Diagnostics& diagnostics);

/// The one entry of a `.world` file. A map that is missing or is no map is reported, and left out.
std::vector<Entry> find_tiled_world(Loader& loader, const Path& file, Diagnostics& diagnostics);

bool holds_automapping_rules(const tiled::Document& document);
bool holds_automapping_rules(const Path& file, const Files& files);

/// "tileset" or "template" for those files of Tiled, and "map" for any other input.
std::string_view kind_of_input(const Path& input, Files& files);
/// For a tileset or a template. These can only be converted, so `Loader` does not find them.
Entry part_entry(Loader& loader, const Path& file, std::string_view kind);

}  // namespace edkit::formats

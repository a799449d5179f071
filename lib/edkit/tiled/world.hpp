#pragma once

#include <string>
#include <vector>

#include "edkit/tiled/reader.hpp"

/// Tiled's `.world` files, which lay maps out side by side.
namespace edkit::tiled {

struct WorldMap {
  Path file;
  /// Where the map's pixel 0, 0 goes.
  image::Point position;
  /// Only the editor uses the size, which may be empty.
  image::Size size;
  /// The map's name in the list, or the pattern that found it.
  Span at;
};

struct WorldFile {
  /// In the order of drawing: the listed maps, which need not exist, and then the files that each
  /// pattern matches.
  std::vector<WorldMap> maps;
  /// The properties, and all else that the file says.
  Element settings{"world"};
};

/// Patterns match files only if `options` follow references.
WorldFile read_world(Files& files, const Path& path, const ReadOptions& options,
                     Diagnostics& diagnostics);

/// The text of a world for the file `to`. The paths in its settings lead from the file `from`.
std::string write_world(WorldFile world, const Path& from, const Path& to, const Files& files);

}  // namespace edkit::tiled

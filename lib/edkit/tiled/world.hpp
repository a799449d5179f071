#pragma once

#include <span>
#include <string>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"
#include "edkit/image/geometry.hpp"

/// Tiled's `.world` files, which lay maps out side by side.
namespace edkit::tiled {

struct WorldMap {
  Path file;
  /// Where the map's pixel 0, 0 goes.
  image::Point position;
  /// Only the editor uses it, and it may be empty.
  image::Size size;
  /// The map's name in the list, or the pattern that found it.
  Span at;
};

/// In the order of drawing: the listed maps, which need not exist, and then the files that each
/// pattern matches. Without `with_patterns`, the world's folder is not looked at.
std::vector<WorldMap> read_world(Files& files, const Path& path, bool with_patterns,
                                 Diagnostics& diagnostics);

/// The text of a world at `path` that lists these maps.
std::string write_world(std::span<const WorldMap> maps, const Path& path, const Files& files);

}  // namespace edkit::tiled

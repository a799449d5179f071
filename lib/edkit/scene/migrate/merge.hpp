#pragma once

#include <optional>
#include <span>
#include <string>

#include "edkit/base/files.hpp"

/// Scenes may share a map or a table of tile attributes, and each goes to Tiled with a copy of its
/// own. When they come back, this decides which copy the project gets.
namespace edkit::scene {

/// One scene's copy of such a file. The checksums are of what it says, not of its bytes.
struct Copy {
  /// The scene's script, and the file that the scene was read from.
  Path script;
  std::string source;
  Checksum now = 0;
  /// What it was when it went to Tiled, if it did.
  std::optional<Checksum> exported;
  Location at;
};

/// The checksum that the file at `path` is to have: that of the copies which changed, or else
/// `in_project`. That is empty if the project lacks the file, or is not the one they left. Empty
/// too after the error for changes on two sides. `noun` is like "layer".
std::optional<Checksum> merge(std::span<const Copy> copies, std::optional<Checksum> in_project,
                              std::string_view noun, const std::string& path, Outputs& outputs,
                              Diagnostics& diagnostics);

}  // namespace edkit::scene

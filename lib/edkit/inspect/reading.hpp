#pragma once

#include <optional>
#include <string>
#include <vector>

#include "edkit/formats/opener.hpp"
#include "edkit/inspect/contents.hpp"

namespace edkit::inspect {

struct ReadOptions {
  /// Picks one of the scenes of a script or a project.
  std::optional<std::string> scene_name;
  /// Its `allow_missing` holds for Tiled maps too.
  scene::ReadOptions scenes;
  /// How to read the flips of an `.stm` file that is given by itself.
  std::optional<map::StmFlips> flips;
  /// What to draw such a file with.
  std::optional<formats::StmLook> stm_look;
};

/// Reads a map, an `.stm` or an `.iol` file, and opens no other: Git hands such files over in a
/// folder of their own. Only a scene, which is text already, is read with its project.
std::vector<Contents> read_alone(const Path& input, image::ImageCache& images,
                                 const ReadOptions& options, Diagnostics& diagnostics);

/// Two inputs in the same terms: a Tiled map beside a scene becomes a scene, and a map beside an
/// `.stm` file is only its cells.
struct ComparablePair {
  std::vector<Contents> before;
  std::vector<Contents> after;
  /// How many things a Tiled map has that the scene beside it cannot. Each has had a warning.
  std::size_t lost = 0;
};

/// The result is sound only if no error was reported.
ComparablePair read_pair(const Path& before, const Path& after, image::ImageCache& images,
                         const ReadOptions& options, Diagnostics& diagnostics);

}  // namespace edkit::inspect

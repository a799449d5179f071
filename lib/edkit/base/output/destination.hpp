#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "edkit/base/path.hpp"

namespace edkit {

/// Where an output's name comes from.
enum class Naming : std::uint8_t {
  /// The user gave the name, as with `-o`.
  typed,
  /// The tool made the name from an input's, as with `--out-dir`.
  derived,
  /// The same, for a file that only comes with another output.
  companion,
};

/// Where an output goes, and where it comes from. Its folders are made as needed.
struct Destination {
  Path path;
  Naming naming = Naming::typed;
  /// The output that a companion stands or falls with.
  Path owner;
  /// The file that the output is made from. For a companion, the default is its owner's source.
  Path source;
  /// Which of the batch's inputs led to the source. The default is the first.
  Path input;
  /// Set for a picture that maps depend on and that people edit. The record keeps the text.
  std::optional<std::string> sheet;

  /// A file that comes with this one. The companion is written first.
  Destination companion(Path file) const { return {std::move(file), Naming::companion, path}; }
};

/// Outputs that go into one folder. `job` with one of the `inputs` is a build step, and the
/// folder's record notes which steps make each file.
struct Batch {
  /// What becomes of the files that these steps used to make. `prune` spares them if an input
  /// has failed.
  enum class Stale : std::uint8_t { count, prune, always_prune };

  Path folder;
  /// A word without a colon, such as the ending of the outputs.
  std::string job;
  /// As the user named them.
  std::vector<Path> inputs;
  Stale stale = Stale::count;
};

/// What a file's ending says about it.
enum class Ending : std::uint8_t { other, picture, source };

}  // namespace edkit

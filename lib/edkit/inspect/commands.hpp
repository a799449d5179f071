#pragma once

#include <optional>

#include "edkit/inspect/diff.hpp"
#include "edkit/inspect/reading.hpp"

/// Whole jobs, from the names of the inputs to the outputs. After an error, those are
/// incomplete and not to be committed.
namespace edkit::inspect {

void dump(const Path& input, const Path& output, image::ImageCache& images,
          const ReadOptions& options, Diagnostics& diagnostics);

struct DiffOutputs {
  Path text = "-";
  /// The second map, with the differences marked.
  std::optional<Path> picture;
  unsigned threads = 1;
};

Differences diff(const Path& before, const Path& after, const DiffOutputs& outputs,
                 image::ImageCache& images, ReadOptions options, Diagnostics& diagnostics);

}  // namespace edkit::inspect

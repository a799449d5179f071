#pragma once

#include <optional>

#include "edkit/formats/loader.hpp"
#include "edkit/inspect/diff/listing.hpp"

namespace edkit::inspect {

struct DiffOutputs {
  /// The second map, with the differences marked.
  std::optional<Path> picture;
  /// A folder for a summary in Markdown, and for a picture of each map that changed.
  std::optional<Path> review;
  unsigned threads = 1;
};

/// Lists the differences on standard output. After an error, the outputs are incomplete.
Differences diff(const Path& before, const Path& after, const DiffOutputs& outputs,
                 image::ImageCache& images, formats::Options options, Diagnostics& diagnostics);

}  // namespace edkit::inspect

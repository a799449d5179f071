#pragma once

#include <optional>

#include "edkit/formats/library.hpp"
#include "edkit/inspect/diff.hpp"

/// Whole jobs, from the names of the inputs to the outputs. After an error, those are incomplete
/// and not to be committed.
namespace edkit::inspect {

/// Opens no file but the input, since Git hands one over in a folder of its own. Only a scene,
/// which is text already, is read with its project.
void dump(const Path& input, const Path& output, image::ImageCache& images,
          formats::Options options, Diagnostics& diagnostics);

struct DiffOutputs {
  Path text = "-";
  /// The second map, with the differences marked.
  std::optional<Path> picture;
  /// A folder for a summary in Markdown, and for a picture of each map that changed.
  std::optional<Path> review;
  unsigned threads = 1;
};

Differences diff(const Path& before, const Path& after, const DiffOutputs& outputs,
                 image::ImageCache& images, formats::Options options, Diagnostics& diagnostics);

}  // namespace edkit::inspect

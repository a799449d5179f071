#pragma once

#include "edkit/formats/loader.hpp"

namespace edkit::inspect {

/// Writes a line for each value and for each row of cells, so that a small edit of the map changes
/// little of the text. It opens no file but the input, since Git hands one over in a folder of its
/// own. Only a scene is read with its project. After an error, the output is incomplete.
void dump(const Path& input, const Path& output, image::ImageCache& images,
          formats::Options options, Diagnostics& diagnostics);

}  // namespace edkit::inspect

#pragma once

#include "edkit/image/image_cache.hpp"
#include "edkit/inspect/used_files.hpp"
#include "edkit/tiled/reader.hpp"

namespace edkit::inspect {

/// Finds what a Tiled map gets wrong, and adds its images to `used`.
void check_tiled(const tiled::Document& document, image::ImageCache& images,
                 const tiled::ReadOptions& options, UsedFiles& used, Diagnostics& diagnostics);

}  // namespace edkit::inspect

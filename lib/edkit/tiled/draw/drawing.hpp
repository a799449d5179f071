#pragma once

#include "edkit/base/diagnostics.hpp"
#include "edkit/image/image_cache.hpp"
#include "edkit/map/map.hpp"
#include "edkit/tiled/reader.hpp"

namespace edkit::tiled {

/// The outlines that a map gets. Without `shapes`, a shape is only a sprite with a name.
struct Outlines {
  bool shapes = false;
  bool collisions = false;
};

/// The document as Tiled draws it. The map has a layer for each of the
/// document's and only the tiles that they use. It shares the cells, and outlives the document.
/// Of image files it reads only the headers.
map::Map to_map(const Document& document, image::ImageCache& images, Diagnostics& diagnostics,
                const ReadOptions& options = {}, Outlines outlines = {});

}  // namespace edkit::tiled

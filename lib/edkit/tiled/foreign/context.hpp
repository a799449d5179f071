#pragma once

#include "edkit/image/image_cache.hpp"
#include "edkit/tiled/reader.hpp"

namespace edkit::tiled {

/// What a run gives the reader of a format.
struct ForeignContext {
  image::ImageCache& images;
  ReadOptions options;

  Files& files() const { return images.files(); }
};

}  // namespace edkit::tiled

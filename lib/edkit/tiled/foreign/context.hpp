#pragma once

#include <optional>

#include "edkit/image/image_cache.hpp"
#include "edkit/render/options.hpp"
#include "edkit/tiled/reader.hpp"

namespace edkit::tiled {

/// What a run gives the reader of a format.
struct ForeignContext {
  image::ImageCache& images;
  ReadOptions options;
  /// What will be drawn, if the run draws.
  std::optional<render::Options> drawing;

  Files& files() const { return images.files(); }
};

}  // namespace edkit::tiled

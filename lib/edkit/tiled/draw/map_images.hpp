#pragma once

#include <map>
#include <memory>
#include <string>

#include "edkit/image/image_cache.hpp"
#include "edkit/tiled/reader.hpp"

namespace edkit::tiled {

/// Whether the file that stands for an image is a map, by its ending.
bool is_map_image(const Path& file);

/// Draws the maps that one document uses as images, and those that they use in turn, each once.
class MapImages {
 public:
  /// As Tiled draws it: on its own canvas, with its shapes and its background colour. A map that
  /// shows itself, or that has any other error, is an `InputError`.
  std::shared_ptr<const image::Image> draw(const Picture& picture, image::ImageCache& images,
                                           ReadOptions options, Diagnostics& diagnostics);

 private:
  /// By the file's identity. It is null while the map is being drawn.
  std::map<std::string, std::shared_ptr<const image::Image>> drawn_;
  int depth_ = 0;
  std::uint64_t pixels_ = 0;
};

}  // namespace edkit::tiled

#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>

#include "edkit/inspect/artwork.hpp"
#include "edkit/tiled/draw/map_images.hpp"

namespace edkit::inspect {

/// Finds what was repainted. It decodes only files whose bytes differ, and draws any that is a map.
class ArtComparer {
 public:
  explicit ArtComparer(image::ImageCache& images) : images_(&images), map_images_(images, {}) {}

  /// An image that cannot be read differs from any file with other bytes.
  bool differ(const Artwork& before, const Artwork& after);

 private:
  bool differ(const Cutout& before, const Cutout& after);
  bool have_same_bytes(const Path& before, const Path& after);
  /// Null if it cannot be read.
  std::shared_ptr<const image::Image> pixels_of(const Cutout& cutout);

  image::ImageCache* images_;
  tiled::MapImages map_images_;
  std::map<std::pair<Path, Path>, bool> same_bytes_;
  std::set<Path> unreadable_;
  /// By their text.
  std::map<std::string, std::shared_ptr<const image::Image>, std::less<>> embedded_;
};

}  // namespace edkit::inspect

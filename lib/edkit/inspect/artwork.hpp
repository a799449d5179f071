#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "edkit/image/image_cache.hpp"
#include "edkit/tiled/document.hpp"
#include "edkit/tiled/draw/map_images.hpp"

namespace edkit::inspect {

/// Where some pixels lie in an image. Making one opens no file.
struct Cutout {
  /// Empty if the image is embedded.
  Path file;
  /// A width or a height of 0 is the image's own.
  image::Rect part;
  /// If set, `part` is the first tile of a sheet, and this is the one that is meant.
  std::optional<std::uint32_t> tile;
  int spacing = 0;
  /// The `data` of an embedded image, which its document keeps.
  const tiled::Element* embedded = nullptr;
};

/// What a tile, an object or an image layer shows: its own pixels, and then any frames.
using Artwork = std::vector<Cutout>;

Cutout cutout_of(const tiled::Picture& picture);
Artwork artwork_of(const tiled::TileRef& tile, const tiled::Document& document);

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

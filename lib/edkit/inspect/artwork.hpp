#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "edkit/tiled/document.hpp"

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

}  // namespace edkit::inspect

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "edkit/ship/atlas.hpp"
#include "edkit/ship/map_export.hpp"

namespace edkit::ship {

/// The image of an image layer.
struct LayerImage {
  const tiled::Picture* picture = nullptr;
  image::Size size;
  /// From a `PixelStore`. Null if the file serves any engine as it is.
  const image::Image* pixels = nullptr;
};

/// What packing needs of a map's images.
struct UsedArt {
  UsedTiles tiles;
  std::vector<LayerImage> layer_images;
  /// The sizes of all the map's images, used or not, by the identities or checksums of their files.
  std::map<std::string, std::uint64_t> file_sizes;
};

/// The tiles of several maps can be compared only if all calls have the same `folder`.
UsedArt find_used_art(const tiled::Document& document, const Path& folder,
                      const tiled::ReadOptions& reading, PixelStore& pixels,
                      image::ImageCache& images, Diagnostics& diagnostics);

// What a packed tileset and a packed tile keep. What only the editor uses is left out.
/// A `tileset` element with the settings that apply to all of its tiles.
tiled::Element settings_of(const tiled::Tileset& tileset, MapExport& exporter);
/// A `tile` element with its class, properties and collision shapes.
tiled::Element description_of(const tiled::TileRef& tile, const tiled::Document& document,
                              MapExport& exporter);

}  // namespace edkit::ship

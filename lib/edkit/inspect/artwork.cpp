#include "edkit/inspect/artwork.hpp"

#include <utility>

namespace edkit::inspect {
namespace {

std::optional<Cutout> cutout_of_tile(const tiled::TileRef& tile, const tiled::Document& document) {
  const tiled::Picture* picture = document.picture_of(tile);
  if (picture == nullptr) return std::nullopt;
  Cutout cutout = cutout_of(*picture);
  if (const tiled::Tile* own = document.describe(tile); own != nullptr && own->picture) {
    cutout.part = own->part;
    return cutout;
  }
  const tiled::Tileset& tileset = document.tilesets[tile.tileset];
  cutout.part = image::Rect::at({tileset.margin, tileset.margin}, tileset.tile_size);
  cutout.tile = tile.id;
  cutout.spacing = tileset.spacing;
  return cutout;
}

}  // namespace

Cutout cutout_of(const tiled::Picture& picture) {
  return {.file = picture.file,
          .embedded = picture.file.empty() ? picture.element->child("data") : nullptr};
}

Artwork artwork_of(const tiled::TileRef& tile, const tiled::Document& document) {
  Artwork artwork;
  const auto add = [&](std::uint32_t id) {
    if (auto cutout = cutout_of_tile({tile.tileset, id}, document))
      artwork.push_back(std::move(*cutout));
  };
  add(tile.id);
  if (const tiled::Tile* own = document.describe(tile)) {
    for (const tiled::Frame& frame : own->animation) add(frame.tile);
  }
  return artwork;
}

}  // namespace edkit::inspect

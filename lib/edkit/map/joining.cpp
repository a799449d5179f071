#include "edkit/map/joining.hpp"

namespace edkit::map {

std::uint32_t Joiner::add_tile(Tile tile) {
  if (tile.encoded) {
    tile.encoded = sheets_.try_emplace(tile.encoded->identity(), tile.encoded).first->second;
  }
  const auto address = [](const auto& shared) {
    return reinterpret_cast<std::intptr_t>(shared.get());
  };
  const auto [x, y, width, height] = tile.source;
  TileKey key{{address(tile.encoded), address(tile.sheet), address(tile.shapes), x, y, width,
               height, tile.offset.x, tile.offset.y},
              {}};
  for (const Frame frame : tile.frames) {
    key.second.insert(key.second.end(), {frame.tile, frame.milliseconds});
  }
  const auto [place, is_new] =
      places_.try_emplace(std::move(key), static_cast<std::uint32_t>(joined_.tiles.size()));
  if (is_new) joined_.tiles.push_back(std::move(tile));
  return place->second;
}

void Joiner::add(const Map& map, image::Point position) {
  const auto cells = std::make_shared<std::vector<Cell>>();
  for (Tile tile : map.tiles) {
    for (Frame& frame : tile.frames) {
      Tile still = map.tile(frame.tile);
      still.frames.clear();
      frame.tile = add_tile(std::move(still));
    }
    cells->emplace_back(add_tile(std::move(tile)));
  }
  for (Layer layer : map.layers) {
    layer.offset = layer.offset + vector_of(position);
    if (layer.clip) layer.clip = layer.clip->moved(position);
    if (auto* tiles = std::get_if<TileLayer>(&layer.content)) {
      tiles->cells = replace_tiles(tiles->cells, cells);
    } else if (auto* objects = std::get_if<SpriteLayer>(&layer.content)) {
      for (Sprite& sprite : objects->sprites) sprite.cell = replace_tile(sprite.cell, *cells);
    } else if (auto* image = std::get_if<ImageLayer>(&layer.content)) {
      image->tile = replace_tile(Cell{image->tile}, *cells).tile();
    }
    joined_.layers.push_back(std::move(layer));
  }
}

}  // namespace edkit::map

#include "edkit/render/paint/placed_map.hpp"

#include <algorithm>
#include <utility>

#include "edkit/map/decoding.hpp"

namespace edkit::render {
namespace {

/// A side for the cells of a lattice that keeps in step with a grid, if one of a good size does.
int side_for(int step, int largest) {
  constexpr int smallest = 8;
  constexpr int without_grid = 64;
  if (step > 0) step *= image::ceil_div(smallest, step);
  for (int side = std::min(step, largest); side >= smallest; --side) {
    if (step % side == 0) return side;
  }
  return std::min(without_grid, largest);
}

}  // namespace

PlacedMap::PlacedMap(map::Map map) : map_(std::move(map)) {
  for (const map::Layer& layer : map_.layers) layers_.push_back(place(map_, layer, blits_));
}

std::vector<Rect> PlacedMap::outline(Rect area) const {
  std::vector<Rect> rects;
  for (const auto& layer : layers_) layer->outline(area, rects);
  return rects;
}

Rect PlacedMap::extend(Rect base) const {
  for (const auto& layer : layers_) base = layer->extend(base);
  return base;
}

Lattice PlacedMap::lattice(Rect area, Size largest) const {
  Rect unit;
  double most = 0;
  for (const auto& layer : layers_) {
    const Rect own = layer->unit();
    const double pixels = own != Rect{} ? layer->overdraw(area) : 0;
    if (pixels > most) unit = own;
    most = std::max(most, pixels);
  }
  return {area, Rect::at(unit.origin(), {side_for(unit.width, largest.width),
                                         side_for(unit.height, largest.height)})};
}

std::vector<Rect> PlacedMap::needed_parts(Rect area) const {
  std::vector<Rect> needed(map_.tiles.size());
  const auto add = [&](const Blit& blit, Rect part) {
    const Rect source = blit.source_of(map_, part);
    if (!source.empty()) needed[blit.tile()] = enclosing(needed[blit.tile()], source);
  };
  // A picture of the whole map shows nearly every blit, so it is not worth another walk.
  if (area.encloses(map_.bounds)) {
    for (const Blit& blit : blits_.all()) add(blit, blit.bounds());
    return needed;
  }
  const Lattice blocks = lattice(area);
  std::vector<Placement> placements;
  blocks.for_each_block(area, outline(area), [&](Rect cells) {
    placements.clear();
    const Rect part = intersection(blocks.pixels_of(cells), area);
    for (const auto& layer : layers_) layer->list(part, placements);
    for (const auto [blit, shift] : placements) add(blits_[blit], part.moved(Point{} - shift));
  });
  return needed;
}

void PlacedMap::decode(Rect area, unsigned threads) {
  if (std::ranges::none_of(map_.tiles,
                           [](const map::Tile& tile) { return tile.encoded != nullptr; }))
    return;
  std::vector<Rect> needed = needed_parts(area);
  for (std::size_t tile = 0; tile < needed.size(); ++tile) {
    if (needed[tile].empty()) continue;
    for (const map::Frame frame : map_.tiles[tile].frames) {
      const map::Tile& shown = map_.tile(frame.tile);
      if (shown.has_sheet()) needed[frame.tile] = intersection(shown.source, shown.sheet_bounds());
    }
  }
  map::decode_tiles(map_.tiles, needed, threads);
  for (Blit& blit : blits_.all()) blit.read_from(map_.tile(blit.tile()));
}

}  // namespace edkit::render

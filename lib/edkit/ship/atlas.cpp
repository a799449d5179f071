#include "edkit/ship/atlas.hpp"

#include <algorithm>
#include <cmath>

#include "edkit/base/diagnostics.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/ship/limits.hpp"

namespace edkit::ship {
namespace {

image::Size slot_for(image::Size tile) {
  constexpr int both_sides = 2 * AtlasLayout::extrusion;
  return {tile.width + both_sides, tile.height + both_sides};
}

image::Size largest_grid(image::Size tile) {
  const image::Size slot = slot_for(tile);
  return {limits::atlas_side / slot.width, limits::atlas_side / slot.height};
}

}  // namespace

std::size_t PixelStore::Hash::operator()(const image::Image& picture) const {
  const auto pixels = picture.pixels();
  return std::hash<std::string_view>{}(
      {reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()});
}

const image::Image* PixelStore::cut(const image::Image& sheet, image::Rect part,
                                    const Location& where) {
  image::Image picture{image::check_size(static_cast<unsigned>(part.width),
                                         static_cast<unsigned>(part.height), where)};
  const image::Rect inside = intersection(part, sheet.bounds());
  for (int y = inside.y; !inside.empty() && y < inside.bottom(); ++y) {
    std::copy_n(sheet.row(y).begin() + inside.x, inside.width,
                &picture.at(inside.x - part.x, y - part.y));
  }
  const std::scoped_lock lock{mutex_};
  const auto [kept, is_new] = pictures_.insert(std::move(picture));
  pixel_count_ += is_new ? part.size().area() : 0;
  if (pixel_count_ <= limits::packed_pixels) return &*kept;
  throw InputError(where, "limit", "the tiles to pack pass the limit of {} pixels",
                   limits::packed_pixels);
}

std::size_t AtlasLayout::capacity(image::Size tile) {
  return largest_grid(tile).area();
}

AtlasLayout AtlasLayout::for_tiles(image::Size tile, std::size_t count) {
  const int tiles = static_cast<int>(count);
  const image::Size slot = slot_for(tile);
  const image::Size most = largest_grid(tile);
  const int square = static_cast<int>(std::ceil(std::sqrt(1.0 * tiles * slot.height / slot.width)));
  const int columns = std::clamp(square, image::ceil_div(tiles, most.height), most.width);
  const int rows = image::ceil_div(tiles, columns);
  return {tile, {image::ceil_div(tiles, rows), rows}};
}

image::Size AtlasLayout::size() const {
  const image::Size slot = slot_for(tile);
  return {grid.width * slot.width, grid.height * slot.height};
}

image::Image AtlasLayout::draw(std::span<const image::Image* const> tiles) const {
  const image::Size slot = slot_for(tile);
  image::Image atlas{size()};
  int number = 0;
  for (const image::Image* pixels : tiles) {
    const image::Point corner{number % grid.width * slot.width, number / grid.width * slot.height};
    for (int y = 0; y < slot.height; ++y) {
      const auto row = pixels->row(std::clamp(y - extrusion, 0, tile.height - 1));
      image::Rgba* next = std::fill_n(&atlas.at(corner.x, corner.y + y), extrusion, row.front());
      std::fill_n(std::ranges::copy(row, next).out, extrusion, row.back());
    }
    ++number;
  }
  return atlas;
}

}  // namespace edkit::ship

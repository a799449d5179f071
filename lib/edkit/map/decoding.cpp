#include "edkit/map/decoding.hpp"

#include <map>
#include <utility>

#include "edkit/base/parallel.hpp"

namespace edkit::map {
namespace {

/// The tiles that are needed of one sheet.
struct SheetUse {
  std::shared_ptr<const image::Sheet> sheet;
  std::vector<Tile*> tiles;
  std::vector<image::Rect> parts;
};

void decode_sheet(SheetUse& use) {
  image::Rect whole;
  std::size_t pixels = 0;
  for (const image::Rect& part : use.parts) {
    whole = enclosing(whole, part);
    pixels += part.size().area();
  }
  // Parts that overlap could take far more memory than the sheet.
  const bool is_one_part = pixels > 2 * whole.size().area();
  if (is_one_part) use.parts = {whole};

  const auto images = std::make_shared<std::vector<image::Image>>(use.sheet->read(use.parts));
  for (std::size_t index = 0; index < use.tiles.size(); ++index) {
    const std::size_t part = is_one_part ? 0 : index;
    Tile& tile = *use.tiles[index];
    tile.sheet = {images, &(*images)[part]};
    tile.source = tile.source.moved(image::Point{} - use.parts[part].origin());
  }
}

}  // namespace

void decode_tiles(std::span<Tile> tiles, std::span<const image::Rect> needed, unsigned threads) {
  std::vector<SheetUse> uses;
  std::map<const image::Sheet*, std::size_t> places;
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    const auto sheet = std::exchange(tiles[index].encoded, nullptr);
    if (!sheet || needed[index].empty()) continue;
    const auto [place, is_new] = places.try_emplace(sheet.get(), uses.size());
    SheetUse& use = is_new ? uses.emplace_back(SheetUse{sheet}) : uses[place->second];
    use.tiles.push_back(&tiles[index]);
    use.parts.push_back(needed[index]);
  }
  parallel_for(uses.size(), threads, [&](std::size_t index) {
    decode_sheet(uses[index]);
    uses[index] = {};
  });
}

}  // namespace edkit::map

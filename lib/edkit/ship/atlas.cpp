#include "edkit/ship/atlas.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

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

/// A tile, however many maps and tilesets have it.
struct DistinctTile {
  std::vector<UsedTile*> uses;
  /// Animations tie tiles into groups. The chain of leaders ends at the group's first tile.
  std::size_t leader = 0;
};

class DistinctTiles {
 public:
  void add(UsedTiles& map) {
    std::map<tiled::TileRef, std::size_t> numbers;
    for (auto& [ref, tile] : map) {
      Identity identity{look_of(tile), {}};
      for (const tiled::Frame& frame : tile.animation) {
        identity.second.emplace_back(look_of(map.at({ref.tileset, frame.tile})),
                                     frame.milliseconds);
      }
      const auto [known, is_new] = numbers_.try_emplace(std::move(identity), tiles_.size());
      if (is_new) tiles_.push_back({.leader = tiles_.size()});
      tiles_[known->second].uses.push_back(&tile);
      numbers[ref] = known->second;
    }
    for (const auto& [ref, tile] : map) {
      for (const tiled::Frame& frame : tile.animation) {
        tie(numbers[ref], numbers[{ref.tileset, frame.tile}]);
      }
    }
  }

  /// Each group must lie in one tileset.
  std::map<std::size_t, std::vector<const DistinctTile*>> groups() {
    std::map<std::size_t, std::vector<const DistinctTile*>> by_leader;
    for (std::size_t i = 0; i < tiles_.size(); ++i) by_leader[leader_of(i)].push_back(&tiles_[i]);
    return by_leader;
  }

 private:
  /// A tile's own look, and the looks and durations of its frames.
  using Identity = std::pair<std::size_t, std::vector<std::pair<std::size_t, std::uint32_t>>>;

  /// Equal for tiles that are the same but for their animations.
  std::size_t look_of(const UsedTile& tile) {
    return looks_.try_emplace({tile.pixels, tile.description, tile.settings}, looks_.size())
        .first->second;
  }

  std::size_t leader_of(std::size_t tile) {
    while (tiles_[tile].leader != tile) {
      tile = tiles_[tile].leader = tiles_[tiles_[tile].leader].leader;
    }
    return tile;
  }

  void tie(std::size_t one, std::size_t other) {
    const auto [first, last] = std::minmax({leader_of(one), leader_of(other)});
    tiles_[last].leader = first;
  }

  std::map<std::tuple<const image::Image*, std::string_view, std::string_view>, std::size_t> looks_;
  std::map<Identity, std::size_t> numbers_;
  std::vector<DistinctTile> tiles_;
};

/// The size of the group's tiles. Empty if the tiles cannot share an atlas.
image::Size atlas_tile_for(std::span<const DistinctTile* const> group) {
  const auto size_of = [](const DistinctTile* tile) { return tile->uses.front()->pixels->size(); };
  const image::Size size = size_of(group.front());
  const bool is_even =
      std::ranges::all_of(group, [&](auto* tile) { return size_of(tile) == size; });
  return is_even && group.size() <= AtlasLayout::capacity(size) ? size : image::Size{};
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

std::vector<Page> pack_tiles(std::span<UsedTiles* const> maps) {
  DistinctTiles distinct;
  for (UsedTiles* map : maps) distinct.add(*map);

  std::vector<Page> pages;
  std::map<std::tuple<int, int, std::string_view>, std::size_t> open_pages;
  std::map<std::string, int> name_counts;
  for (const auto& [leader, group] : distinct.groups()) {
    const image::Size size = atlas_tile_for(group);
    const auto [open, is_first] =
        open_pages.try_emplace({size.width, size.height, group.front()->uses.front()->settings});
    if (is_first || (!size.empty() && pages[open->second].tiles.size() + group.size() >
                                          AtlasLayout::capacity(size))) {
      std::string name =
          size.empty() ? "images" : fmt::format("atlas-{}x{}", size.width, size.height);
      if (const int count = ++name_counts[name]; count > 1) name += fmt::format("-{}", count);
      open->second = pages.size();
      pages.push_back({name, size.empty() ? std::nullopt : std::optional{AtlasLayout{size}}});
    }
    Page& page = pages[open->second];
    for (const DistinctTile* tile : group) {
      for (UsedTile* use : tile->uses) {
        use->page = open->second;
        use->id = static_cast<std::uint32_t>(page.tiles.size());
      }
      page.tiles.push_back(tile->uses.front()->pixels);
    }
  }
  for (Page& page : pages) {
    if (page.layout) page.layout = AtlasLayout::for_tiles(page.layout->tile, page.tiles.size());
  }
  return pages;
}

}  // namespace edkit::ship

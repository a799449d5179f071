#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <array>

#include "edkit/ship/atlas.hpp"
#include "edkit/ship/limits.hpp"

namespace edkit::ship::test {

TEST_CASE("an atlas holds its tiles within the largest side, and has no empty row") {
  CHECK(rc::check([] {
    const image::Size tile{*rc::gen::inRange(1, 4095), *rc::gen::inRange(1, 300)};
    const auto count = *rc::gen::inRange<std::size_t>(1, AtlasLayout::capacity(tile) + 1);
    const AtlasLayout layout = AtlasLayout::for_tiles(tile, count);
    RC_ASSERT(layout.grid.area() >= count);
    RC_ASSERT(layout.grid.area() - count < static_cast<std::size_t>(layout.grid.width));
    RC_ASSERT(std::max(layout.size().width, layout.size().height) <= limits::atlas_side);
  }));
}

TEST_CASE("no page is overfull, and each frame is on the page of its animation") {
  // An atlas has room for two of the first, and for none of the last.
  const std::array pictures{image::Image{{2047, 1400}}, image::Image{{2, 2}},
                            image::Image{{4095, 1}}};
  CHECK(rc::check([&] {
    const auto any_below = [](std::uint32_t end) {
      return *rc::gen::resize(100, rc::gen::inRange(0U, end));
    };
    constexpr std::uint32_t count = 9;
    std::array<UsedTiles, 2> maps;
    for (UsedTiles& map : maps) {
      for (std::uint32_t id = 0; id < count; ++id) {
        UsedTile& tile = map[{0, id}];
        tile = {&pictures[any_below(2) == 0 ? 0 : any_below(3)], std::to_string(any_below(4))};
        if (any_below(4) == 0) tile.animation = {{any_below(count), 1}};
      }
    }
    const auto pages = pack_tiles(std::array{maps.data(), &maps[1]});
    for (const UsedTiles& map : maps) {
      for (const auto& [ref, tile] : map) {
        const Page& page = pages.at(tile.page);
        RC_ASSERT(page.tiles.at(tile.id) == tile.pixels);
        if (page.layout) {
          RC_ASSERT(page.layout->tile == tile.pixels->size());
          RC_ASSERT(page.tiles.size() <= AtlasLayout::capacity(page.layout->tile));
        }
        for (const auto& frame : tile.animation)
          RC_ASSERT(map.at({0, frame.tile}).page == tile.page);
      }
    }
  }));
}

}  // namespace edkit::ship::test

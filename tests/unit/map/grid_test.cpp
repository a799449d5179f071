#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "edkit/map/map.hpp"
#include "edkit/map/tiling.hpp"

namespace edkit::map {

TEST_CASE("each layout puts the box of a cell in its place") {
  CHECK(Grid{.cell = {16, 8}, .origin = {1, 2}}.corner({3, -1}) == Vector{49, -6});
  CHECK(Grid{{64, 32}, Layout::isometric}.corner({3, 1}) == Vector{64, 64});
  CHECK(Grid{{15, 7}, Layout::isometric, {7.5, 0}}.corner({2, 1}) == Vector{15, 10});

  const Grid diamonds{{65, 33}, Layout::staggered_rows};
  CHECK(diamonds.corner({1, 2}) == Vector{64, 32});
  CHECK(diamonds.corner({1, -1}) == Vector{96, -16});

  const Grid hexagons{
      .cell = {60, 52}, .layout = Layout::staggered_columns, .side = 30, .shift_even = true};
  CHECK(hexagons.corner({0, 0}) == Vector{0, 26});
  CHECK(hexagons.corner({1, 1}) == Vector{45, 52});
}

TEST_CASE("a sprite is scaled, and then turned clockwise about its pivot") {
  const Sprite sprite{.position = {100, 50}, .pivot = {2, 0}, .scale = {3, 1}, .angle = -270};
  CHECK(sprite.box_of({0, 0, 8, 4}) == Box{{96, 44}, {100, 68}});
}

TEST_CASE("a sheet loses its spare columns and keeps its partial last row") {
  const auto sheet = std::make_shared<image::Image>(image::Size{57, 41});
  std::vector<Tile> tiles(2);
  const TileRange range = cut_sheet({.sheet = sheet}, {16, 16}, 100, tiles);
  CHECK(range.first == 2);
  CHECK(range.count == 9);
  CHECK(tiles.back().source == image::Rect{32, 32, 16, 16});
  CHECK(cut_sheet({.sheet = sheet}, {1, 1}, 100, tiles).count == 100);
  CHECK(cut_sheet({.sheet = sheet}, {64, 16}, 100, tiles).count == 0);
}

TEST_CASE("a tiling numbers the tiles that a walk over the sheet finds") {
  CHECK(rc::check([] {
    const auto small = [](int least, int most) { return *rc::gen::inRange(least, most); };
    const image::Size sheet{small(1, 60), small(1, 60)};
    const Tiling tiling{{small(1, 12), small(1, 12)}, {small(0, 5), small(0, 5)}, small(0, 4)};
    const auto [width, height] = tiling.tile;
    std::uint32_t number = 0;
    for (int y = tiling.first.y; y + height <= sheet.height; y += height + tiling.spacing) {
      for (int x = tiling.first.x; x + width <= sheet.width; x += width + tiling.spacing) {
        RC_ASSERT(tiling.rect_of(number++, sheet) == image::Rect::at({x, y}, tiling.tile));
      }
    }
    RC_ASSERT(tiling.layout(sheet).area() == number);
    RC_ASSERT(tiling.rect_of(UINT32_MAX, sheet).empty());
  }));
}

}  // namespace edkit::map

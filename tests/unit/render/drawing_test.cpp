#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "edkit/render/paint/canvas.hpp"
#include "failure.hpp"
#include "random_map.hpp"
#include "sketch.hpp"

namespace edkit::render::test {
namespace {

using map::Cell;
using map::Layout;

std::string sketch_of_sprite(std::string_view tile, Size size, const map::Sprite& sprite) {
  return sketch({.tiles = {tile_of(tile)},
                 .layers = {{.content = map::SpriteLayer{{sprite}}}},
                 .bounds = Rect::at({}, size)});
}

/// Two by two cells, with a solid tile of its own in each.
std::string sketch_of_grid(const map::Grid& grid, Size tile) {
  map::Map map{.layers = {{.content = counting_layer(grid, {2, 2})}}};
  for (const char letter : {'a', 'b', 'c', 'd'}) {
    map.tiles.push_back(tile_of(image::Image{tile, ink(letter)}));
  }
  return sketch(map, {.extent = Extent::all});
}

Rgba shaded(Rgba color, double opacity, Rgba tint) {
  return drawn({.tiles = {tile_of(image::Image{{1, 1}, color})},
                .layers = {{.content = map::ImageLayer{}, .opacity = opacity, .tint = tint}},
                .bounds = {0, 0, 1, 1}})
      .at(0, 0);
}

}  // namespace

TEST_CASE("a tile is transposed before it is mirrored, and keeps its bottom-left corner") {
  const auto flipped = [](map::Flips flips) {
    const map::TileLayer layer{{{3, 3}}, map::cells_in_memory({1, 1}, {Cell{0, flips}})};
    return sketch(
        {.tiles = {tile_of("abc/def")}, .layers = {{.content = layer}}, .bounds = {0, 0, 3, 3}});
  };
  CHECK(flipped(0) == ".../abc/def");
  CHECK(flipped(map::flip_horizontal | map::flip_vertical) == ".../fed/cba");
  CHECK(flipped(map::flip_transpose) == "ad./be./cf.");
  CHECK(flipped(map::flip_transpose | map::flip_horizontal) == "da./eb./fc.");
}

TEST_CASE("overlapping tiles are drawn in the order of their grid") {
  CHECK(sketch_of_grid({{1, 1}}, {2, 2}) == "abb/cdd/cdd");
  CHECK(sketch_of_grid({.cell = {1, 1}, .right_to_left = true}, {2, 2}) == "aab/ccd/ccd");
  CHECK(sketch_of_grid({.cell = {1, 1}, .bottom_to_top = true}, {2, 2}) == "abb/abb/cdd");
  CHECK(sketch_of_grid({{2, 2}, Layout::isometric}, {2, 2}) == ".aa./ccbb/cddb/.dd.");
  CHECK(sketch_of_grid({{2, 2}, Layout::staggered_rows}, {2, 2}) == "aabb./accdd/.ccdd");
  CHECK(sketch_of_grid({.cell = {2, 2}, .layout = Layout::staggered_columns, .shift_even = true},
                       {2, 2}) == ".bb/aab/add/ccd/cc.");
}

TEST_CASE("the two turns of a hexagon make a half turn") {
  const map::TileLayer layer{{{2, 2}, Layout::staggered_rows},
                             map::cells_in_memory({1, 1}, {Cell{0, map::turn_60 | map::turn_120}})};
  CHECK(sketch({.tiles = {tile_of("ab/cd")},
                .layers = {{.content = layer}},
                .bounds = {0, 0, 2, 2}}) == "dc/ba");
}

TEST_CASE("a sprite is flipped, scaled and then turned about its pivot") {
  CHECK(sketch_of_sprite("ab", {4, 1}, {Cell{0}, {2, 0}, {1, 0}, {2, 1}}) == "aabb");
  CHECK(sketch_of_sprite("ab", {4, 1}, {Cell{0}, {2, 0}, {1, 0}, {-1, 1}}) == ".ba.");
  CHECK(sketch_of_sprite("ab", {2, 1}, {Cell{0}, {}, {}, {0, 1}}) == "..");
  CHECK(sketch_of_sprite("ab", {2, 4}, {Cell{0, map::flip_horizontal}, {1, 0}, {}, {2, 1}, 90}) ==
        "b./b./a./a.");
  CHECK(sketch_of_sprite("ab", {1, 2}, {Cell{0}, {0, 2}, {}, {1, 1}, -450}) == "b/a");
}

TEST_CASE("a sample between two pixels goes the way that the sprite says") {
  using map::Ties;
  CHECK(sketch_of_sprite("ab", {3, 1}, {Cell{0}, {}, {}, {1.5, 1}, 0, Ties::up}) == "abb");
  CHECK(sketch_of_sprite("ab", {3, 1}, {Cell{0}, {}, {}, {1.5, 1}, 0, Ties::down}) == "aab");
  CHECK(sketch_of_sprite("ab", {3, 1}, {Cell{0}, {0.5, 0}, {}, {1, 1}, 0, Ties::up}) == "ab.");
  CHECK(sketch_of_sprite("ab", {3, 1}, {Cell{0}, {0.5, 0}, {}, {1, 1}, 0, Ties::down}) == ".ab");
}

TEST_CASE("a sprite that is enlarged over many cells keeps its edges") {
  const image::Image picture =
      drawn({.tiles = {tile_of("ab/c.")},
             .layers = {{.content = map::SpriteLayer{{{Cell{0}, {3, 0}, {}, {150, 200}}}}}},
             .bounds = {0, 0, 310, 400}});
  image::Image expected{{310, 400}};
  expected.fill({3, 0, 150, 200}, ink('a'));
  expected.fill({153, 0, 150, 200}, ink('b'));
  expected.fill({3, 200, 150, 200}, ink('c'));
  CHECK(picture == expected);
}

TEST_CASE("no number in a sprite is too large") {
  CHECK(sketch_of_sprite("ab", {2, 1}, {Cell{0}, {1e300, 0}}) == "..");
  CHECK(sketch_of_sprite("ab", {2, 1}, {Cell{0}, {}, {}, {1e9, 1e9}}) == "aa");
  CHECK(sketch_of_sprite("ab", {2, 1}, {Cell{0}, {}, {}, {1, 1}, HUGE_VAL}) == "..");
}

TEST_CASE("an image repeats both ways from its offset") {
  map::Map map{.tiles = {tile_of("abc")},
               .layers = {{.content = map::ImageLayer{0, true, false}, .offset = {1, 1}}},
               .bounds = {0, 0, 5, 2}};
  CHECK(sketch(map) == "...../cabca");
  map.layers[0].content = map::ImageLayer{0, false, true};
  CHECK(sketch(map) == ".abc./.abc.");
}

TEST_CASE("opacity and tint have Tiled's values") {
  constexpr Rgba white{255, 255, 255, 255};
  CHECK(shaded(white, 0.1, white).a == 24);
  CHECK(shaded(white, 0.5, white).a == 127);
  CHECK(shaded(white, 0.75, white).a == 191);
  CHECK(shaded(white, 0, white) == Rgba{});
  CHECK(shaded({200, 100, 50, 255}, 1, {128, 255, 0, 128}) == Rgba{100, 100, 0, 128});
  CHECK(shaded({0, 0, 0, 55}, 1, {255, 0, 0, 255}) == Rgba{200, 0, 0, 55});
}

TEST_CASE("on every layout, a small part is painted as it is in the whole") {
  const auto any = [](int low, int high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high));
  };
  CHECK(rc::check([&](std::uint32_t seed) {
    map::Map map = random_map(seed, 8, 8);
    auto& layer = std::get<map::TileLayer>(map.layers[0].content);
    layer.grid.layout = static_cast<Layout>(any(0, 4));
    layer.grid.side = any(0, 2);
    layer.first = {any(-3, 3), any(-3, 3)};
    map.bounds = {0, 0, 1, 1};
    const image::Image whole = drawn(map, {.extent = Extent::all});
    const Rect part = intersection(whole.bounds(),
                                   {any(0, whole.width()), any(0, whole.height()), 40, any(1, 4)});
    image::Image expected{part.size()};
    expected.draw(whole, part, {});
    RC_ASSERT(drawn(map, {.extent = Extent::all, .region = part}) == expected);
  }));
}

TEST_CASE("what would take too long to draw is refused") {
  const auto refusal = [](const map::Map& map, const Options& options = {}) {
    return edkit::test::failure_of([&] { drawn(map, options); }).id;
  };
  CHECK(refusal({}) == "empty-picture");
  CHECK(refusal({.grid = {{2, 2}}, .bounds = {0, 0, 1 << 24, 1 << 24}}, {.grid = true}) == "limit");
  CHECK(refusal({.bounds = {0, 0, 2'000'000, 1}}) == "limit");
  CHECK(refusal({.bounds = {1 << 30, 0, 1, 1}}) == "limit");
  CHECK(refusal({.bounds = {0, 0, 9999, 9999}}, {.scale = 1'000'000}) == "limit");

  map::Map map{.tiles = {tile_of("a")},
               .layers = {{.content = counting_layer({{1, 1}}, {1, 1})}},
               .bounds = {0, 0, 4096, 4096}};
  map.tiles[0].offset = {INT32_MAX, 0};
  CHECK(refusal(map) == "limit");
  map.layers[0].content =
      map::SpriteLayer{std::vector(9000, map::Sprite{Cell{0}, {}, {}, {4096, 4096}})};
  CHECK(refusal(map) == "limit");
}

}  // namespace edkit::render::test

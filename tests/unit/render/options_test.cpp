#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "edkit/render/arrange.hpp"
#include "edkit/render/paint/canvas.hpp"
#include "failure.hpp"
#include "random_map.hpp"
#include "sketch.hpp"

namespace edkit::render::test {
namespace {

using edkit::test::failure_of;

/// Draws tile n at x = n.
map::Layer letter_layer(std::string name, std::uint32_t tile, bool visible = true) {
  return {.name = std::move(name),
          .content = map::ImageLayer{tile},
          .visible = visible,
          .offset = {static_cast<double>(tile), 0}};
}

map::Map layered_map() {
  const map::Group back{{letter_layer("Sky", 0), letter_layer("Secret", 1, false)}};
  const map::SpriteLayer things{{{map::Cell{3}, {3, 0}}}};
  return {.name = "m",
          .tiles = {tile_of("a"), tile_of("b"), tile_of("c"), tile_of("d")},
          .layers = {{"Back", back}, letter_layer("1", 2), {"Things", things}},
          .bounds = {0, 0, 4, 1}};
}

map::Map map_of_one_image(map::Tile tile) {
  const Rect bounds = tile.source;
  return {.tiles = {std::move(tile)}, .layers = {{.content = map::ImageLayer{}}}, .bounds = bounds};
}

/// Enlarges until each new pixel is a whole block, and takes the mean of the block.
Rgba mean_of_block(const image::Image& from, Size to, Point at) {
  std::array<std::size_t, 4> sums{};
  for (int y = at.y * from.height(); y < (at.y + 1) * from.height(); ++y) {
    for (int x = at.x * from.width(); x < (at.x + 1) * from.width(); ++x) {
      const auto [r, g, b, a] = from.at(x / to.width, y / to.height);
      sums = {sums[0] + to_size(r * a), sums[1] + to_size(g * a), sums[2] + to_size(b * a),
              sums[3] + a};
    }
  }
  const auto mean = [](std::size_t sum, std::size_t count) {
    return static_cast<std::uint8_t>(((2 * sum) + count) / (2 * count));
  };
  const std::uint8_t alpha = mean(sums[3], from.size().area());
  if (alpha == 0) return {};
  return {mean(sums[0], sums[3]), mean(sums[1], sums[3]), mean(sums[2], sums[3]), alpha};
}

}  // namespace

TEST_CASE("layers are chosen by name or number, and a group covers its children") {
  const map::Map map = layered_map();
  CHECK(sketch(map) == "a.cd");
  CHECK(sketch(map, {.hide_layers = {"BACK"}}) == "..cd");
  CHECK(sketch(map, {.hide_layers = {"4"}}) == "a.c.");
  CHECK(sketch(map, {.hide_layers = {"1"}}) == "a..d");
  CHECK(sketch(map, {.objects = false}) == "a.c.");
  CHECK(sketch(map, {.show_layers = {"back"}}) == "a...");
  CHECK(sketch(map, {.show_layers = {"secret", "things"}}) == ".b.d");
  CHECK(sketch(map, {.show_layers = {"sky"}, .hide_layers = {"0"}}) == "....");

  const Diagnostic typo = failure_of([&] { sketch(map, {.hide_layers = {"thigs"}}); });
  CHECK(typo.message == "there is no layer 'thigs'; did you mean 'Things'?");
}

TEST_CASE("among many maps, a named layer need only be in one") {
  SharedNames names{{.hide_layers = {"sky", "thigs"}}};
  CHECK(names.options_for({}).hide_layers.empty());
  CHECK(names.options_for(layered_map()).hide_layers == std::vector<std::string>{"sky"});
  Diagnostics diagnostics;
  names.report_unknown({}, diagnostics);
  REQUIRE(diagnostics.all().size() == 1);
  CHECK(diagnostics.all()[0].message == "no map has a layer 'thigs'; did you mean 'Things'?");
}

TEST_CASE("a group passes on its offset, opacity and tint") {
  map::Map map = layered_map();
  map.layers[0].offset = {1, 0};
  map.layers[0].opacity = 0.5;
  map.layers[0].tint = {0, 255, 255, 255};
  std::get<map::Group>(map.layers[0].content).layers[0].opacity = 0.5;
  CHECK(drawn(map).at(1, 0) == Rgba{0, 0, 0, 63});
}

TEST_CASE("an animation holds each frame to its last millisecond, and loops") {
  map::Map map = layered_map();
  map.tiles[0].frames = {{1, 100}, {2, 50}};
  const auto first_at = [&](std::uint64_t time) { return sketch(map, {.time = time})[0]; };
  CHECK(std::string{first_at(0), first_at(100), first_at(101), first_at(150), first_at(151)} ==
        "bbccb");
}

TEST_CASE("a camera scrolls each layer by its parallax") {
  map::Map map = map_of_one_image(tile_of("abcdefgh"));
  map.layers[0].parallax = {0.25, 1};
  CHECK(sketch(map) == "abcdefgh");
  CHECK(sketch(map, {.view = Rect{11, 0, 4, 1}}) == "cdef");
  CHECK(sketch(map, {.view = Rect{-7, 0, 4, 1}}) == ".abc");
  map.parallax_origin = {5, 0};
  CHECK(sketch(map, {.view = Rect{3, 0, 4, 1}}) == "defg");
  CHECK(sketch(map, {.view = Rect{7, 0, 4, 1}}) == "efgh");
}

TEST_CASE("the canvas, the region, the trim, the background and the scale apply in that order") {
  map::Map map = map_of_one_image(tile_of("a...b"));
  map.bounds = {1, 0, 2, 1};
  map.canvas = {-1, -1, 4, 2};
  map.background = ink('z');
  CHECK(sketch(map) == "..../.a..");
  CHECK(sketch(map, {.extent = Extent::grid}) == "..");
  CHECK(sketch(map, {.extent = Extent::all, .background = std::nullopt}) == "azzzb");
  CHECK(sketch(map, {.region = Rect{1, 1, 9, 9}}) == "a..");
  CHECK(sketch(map, {.trim = true, .background = ink('y'), .scale = 2}) == "aa/aa");
  CHECK(failure_of([&] { sketch(map, {.region = Rect{4, 0, 1, 1}}); }).id == "region-outside");
}

TEST_CASE("a trim finds what sticks out far from the top and the bottom") {
  const map::SpriteLayer dots{{{map::Cell{0}, {5000, 40}},
                               {map::Cell{0}, {4000, 300}},
                               {map::Cell{0}, {5100, 301}},
                               {map::Cell{0}, {5001, 560}}}};
  const map::Map map{
      .tiles = {tile_of("a")}, .layers = {{.content = dots}}, .bounds = {0, 0, 8192, 600}};
  CHECK(drawn(map, {.trim = true}).size() == Size{1101, 521});
}

TEST_CASE("a minimap pixel is the mean of the area that it covers") {
  CHECK(rc::check([](std::uint32_t seed) {
    map::Map map = random_map(seed, 3, 3);
    map.bounds.width = std::min(map.bounds.width, 24);
    Options options{.region = Rect{*rc::gen::inRange(0, 4), 0, 99, 99}};
    if (seed % 3 == 0) options.background = Rgba{200, 100, 50, static_cast<std::uint8_t>(seed | 1)};
    const image::Image full = drawn(map, options);
    const Size box{*rc::gen::inRange(1, 12), *rc::gen::inRange(1, 12)};
    options.fit = box;
    const image::Image small = drawn(map, options);
    RC_ASSERT(Rect::at({}, box).encloses(small.bounds()));
    const Point at{*rc::gen::inRange(0, small.width()), *rc::gen::inRange(0, small.height())};
    RC_ASSERT(small.at(at.x, at.y) == mean_of_block(full, small.size(), at));
  }));
}

TEST_CASE("a minimap is limited by its own size, and costs nothing where the map is empty") {
  constexpr int side = 60'000'000;
  const map::SpriteLayer corners{
      {{map::Cell{0}, {0, 0}, {}, {60'000, 60'000}},
       {map::Cell{0}, {side - 30'000, side - 1'000}, {}, {30'000, 1'000}}}};
  const map::Map map{
      .tiles = {tile_of("a")}, .layers = {{.content = corners}}, .bounds = {0, 0, side, side}};
  image::Image expected{{1000, 1000}};
  expected.at(0, 0) = ink('a');
  expected.at(999, 999) = {'a', 0, 0, 2};
  CHECK(drawn(map, {.fit = Size{1000, 1000}}) == expected);
}

TEST_CASE("a picture is sized by its cells, or shrinks to fit and never grows") {
  map::Map map{.grid = {{8, 16}}, .bounds = {0, 0, 80, 48}};
  CHECK(drawn(map, {.cell_pixels = 2}).size() == Size{20, 6});
  CHECK(drawn(map, {.fit = Size{40, 40}}).size() == Size{40, 24});
  CHECK(drawn(map, {.fit = Size{400, 400}}).size() == Size{80, 48});
  map.grid.layout = map::Layout::isometric;
  CHECK(drawn(map, {.cell_pixels = 2}).size() == Size{20, 12});
}

TEST_CASE("overlays outline the cells and mark the tiles that have attributes") {
  map::Map map{.tiles = {tile_of("aa/aa"), tile_of("bb/bb")},
               .layers = {{.content = counting_layer({{2, 2}}, {2, 1})}},
               .grid = {{2, 2}},
               .bounds = {0, 0, 4, 2}};
  map.tiles[1].attributes = 0b101;
  CHECK(sketch(map, {.grid = true}) == "####/#a#b");
  const image::Image marked = drawn(map, {.attributes = true});
  CHECK(marked.at(1, 0) == ink('a'));
  CHECK(marked.at(2, 0).r > 'b');
  CHECK(marked.at(3, 0).b > 0);
}

}  // namespace edkit::render::test

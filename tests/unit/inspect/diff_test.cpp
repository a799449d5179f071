#include <doctest/doctest.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "game.hpp"

namespace edkit::inspect::test {
namespace {

/// An object for each id, at a place that follows from the id.
std::string objects(const std::vector<int>& ids) {
  std::string text = "<objectgroup name='o'>";
  for (const int id : ids) text += fmt::format("<object id='{0}' x='{0}'/>", id);
  return text + "</objectgroup>";
}

std::string world_of(std::string_view music) {
  return fmt::format(
      R"({{"maps": [{{"fileName": "a.tmx"}}], "properties": [{{"name": "music", "value": "{}"}}]}})",
      music);
}

}  // namespace

TEST_CASE("a map equals itself in any encoding") {
  CHECK(rc::check([] {
    const Gids gids = any_cells();
    const char* compression = *rc::gen::element<const char*>("", "zlib", "gzip", "zstd");
    Game game;
    RC_ASSERT(game.diff_texts(tmx(layer(gids)), tmx(layer(gids, "base64", compression))).empty());
    RC_ASSERT(game.diagnostics.all().empty());

    game.disk.put("old/c.tmj",
                  fmt::format(R"({{"width": 4, "height": 3, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{{"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 8, "image": "t.png"}}],
        "layers": [{{"type": "tilelayer", "name": "a", "width": 4, "height": 3, "opacity": 1.0, "data": [{}]}}]}})",
                              fmt::join(gids, ",")));
    RC_ASSERT(game.diff("old/a.tmx", "old/c.tmj").empty());
    RC_ASSERT(game.diagnostics.all().empty());
  }));
}

TEST_CASE("one changed cell is one difference") {
  CHECK(rc::check([] {
    const Gids before = any_cells();
    Gids after = before;
    const auto cell = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, 12));
    after[cell] = any_gid();
    RC_PRE(after != before);
    Game game;
    const std::string list = game.diff_texts(tmx(layer(before)), tmx(layer(after)));
    RC_ASSERT(
        list.starts_with(fmt::format("layer 'a': changed\n  cell {}, {}: ", cell % 4, cell / 4)));
    RC_ASSERT(game.differences.summary() == "1 cell, 0 objects and 0 other things differ");
  }));
}

TEST_CASE("a map without a tileset can gain its first tile") {
  Gids gids(12);
  const std::string bare =
      "<map width='4' height='3' tilewidth='8' tileheight='8'>" + layer(gids) + "</map>";
  gids[0] = 1;
  Game game;
  CHECK(game.diff_texts(bare, tmx(layer(gids))).ends_with("  cell 0, 0: . -> t:0\n"));
  CHECK(game.diff("old/b.tmx", "old/a.tmx").ends_with("  cell 0, 0: t:0 -> .\n"));
}

TEST_CASE("one object that is moved in the drawing order is one difference") {
  CHECK(rc::check([] {
    const std::vector<int> before{1, 2, 3, 4, 5, 6};
    std::vector<int> after = before;
    const int id = *rc::gen::elementOf(before);
    std::erase(after, id);
    after.insert(after.begin() + *rc::gen::elementOf(before) - 1, id);
    Game game;
    game.diff_texts(tmx(objects(before)), tmx(objects(after)));
    RC_ASSERT(game.differences.objects == (after == before ? 0U : 1U));
  }));
}

TEST_CASE("a repainted tile differs in each cell that shows it") {
  Game game;
  game.sheet.at(8, 0) = {9, 9, 9, 255};
  game.disk.put("new/t.png", image::encode_png(game.sheet));
  for (const char* file : {"old/a.tmx", "new/a.tmx"})
    game.disk.put(file, tmx(layer({1, 2, 2, 0, 3, 4, 2, 0, 0, 0, 0, 0})));
  CHECK(game.diff("old/a.tmx", "new/a.tmx") ==
        "layer 'a': changed\n  tile t:1: repainted, in 3 cells\n");
}

TEST_CASE("the maps of two folders are paired by name") {
  Game game;
  for (const char* file : {"old/a.tmx", "old/b.tmx", "new/c.tmx"})
    game.disk.put(file, tmx(objects({1})));
  game.disk.put("new/a.tmx", tmx(objects({})));
  CHECK(game.diff("old", "new") ==
        "a: object 1: removed; layer: 'o'; x: 1\nmap 'c': renamed from 'b'\n");
}

TEST_CASE("two worlds of one map each differ by their properties") {
  Game game;
  game.disk.put("old/a.tmx", tmx(""));
  game.disk.put("old/v.world", world_of("calm"));
  game.disk.put("old/w.world", world_of("calm"));
  CHECK(game.diff("old/v.world", "old/w.world").empty());
  game.disk.put("old/w.world", world_of("wild"));
  CHECK(game.diff("old/v.world", "old/w.world") ==
        "w.world: world: changed\n  property music: 'calm' -> 'wild'\n");
  // Beside a map, a world only stands for its map.
  CHECK(game.diff("old/v.world", "old/a.tmx").empty());
}

}  // namespace edkit::inspect::test

#include <doctest/doctest.h>

#include "game.hpp"

namespace edkit::inspect::test {

TEST_CASE("a dump has a line for each value and for each row") {
  Game game;
  const Gids gids{1, 0, 8, 2 | tiled::flip_horizontal, 0, 0, 0, 0, 3, 3, 3, 3};
  game.disk.put("a.tmx", tmx(layer(gids) + "<imagelayer name='b' opacity='.50' visible='1'/>"));
  CHECK(game.dump("a.tmx") == R"(map
  height: 3
  tileheight: 8
  tilewidth: 8
  width: 4
tileset 't'
  image > source: 't.png'
  name: 't'
  tileheight: 8
  tilewidth: 8
layer 'a'
  name: 'a'
  row 0: 0 . 7 1h
  row 1: . . . .
  row 2: 2 2 2 2
layer 'b'
  name: 'b'
  opacity: 0.5
)");
  CHECK(game.diagnostics.all().empty());  // the missing sheet is never opened
}

TEST_CASE("two maps have equal dumps exactly if they have equal cells") {
  CHECK(rc::check([] {
    const Gids before = any_cells();
    Gids after = before;
    if (*rc::gen::arbitrary<bool>()) after.back() = any_gid();
    Game game;
    game.disk.put("a.tmx", tmx(layer(before)));
    game.disk.put("b.tmx", tmx(layer(after, "base64", "zlib")));
    RC_ASSERT((game.dump("a.tmx") == game.dump("b.tmx")) == (before == after));
  }));
}

TEST_CASE("a name cannot break its line") {
  Game game;
  game.disk.put("a.tmx", tmx("<imagelayer name='b&#10;c'/>"));
  CHECK(game.dump("a.tmx").ends_with("layer 'b\\x0Ac'\n  name: 'b\\x0Ac'\n"));
}

}  // namespace edkit::inspect::test

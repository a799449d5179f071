#include <doctest/doctest.h>

#include <initializer_list>
#include <utility>

#include "game.hpp"

namespace edkit::scene {

TEST_CASE("phrases compute what Forth does") {
  const std::initializer_list<std::pair<std::string_view, std::int32_t>> phrases{
      {"#12 $fF + %101 -", 262},
      {"-$10 $-10 *", 256},
      {"$FFFFFFFF", -1},
      {"2147483647 1 +", INT32_MIN},
      {"-2147483648 -1 /", INT32_MIN},
      {"-7 2 /", -3},
      {"-7 2 mod", -1},
      {"6 3 and 8 or 1 xor negate", -11},
      {"1 31 lshift 28 rshift", 8},
      {"1 32 lshift", 0},
      {"3 5 min 4 max", 4},
      {"true false -", -1},
      {"1 2 swap -", 1},
      {"1 2 over - -", 0},
      {"1 2 3 rot - -", 0},
      {"5 dup 9 drop *", 25},
      {"3 CONSTANT n N n *", 9},
      {"2 constant max max", 2},
      {"2 3 p/", 43690},
      {"-1 3 p/", -21845},
      {"3 p 1 2 p/ p*", 98304},
      {"100 1 4 p/ p*", 25},
      {"3 1 2p -", 131072},
      {"33 %", 21626},
      {"-1 p>s", -1},
      {"0.1e f>p", 6553},
      {"2.5e-1 f>p", 16384},
      {"1e 4 s>f fswap f- fdup f* 2e f/ 1e f+ 7E0 fdrop f>s", 5},
      {"-1.9e f>s", -1},
      {"[P] A.PNG +", 64},
      {"1 ( 2\n3 ) (( 4 ) x)) )) \\ 5\n", 1},
  };
  Game game;
  for (const auto& phrase : phrases) {
    CAPTURE(phrase.first);
    const Scene scene = game.read_list(fmt::format("instance: [p] {} id! \\\\ 6\n7", phrase.first));
    REQUIRE(game.faults() == "");
    CHECK(scene.objects.at(0).id == phrase.second);
  }
}

TEST_CASE("a setter takes a float if there is one") {
  Game game;
  const Scene scene = game.read_scene(
      "99.9e s.w! 20 s.h! 2 s.layer [[ tileset: a.png 8 4 tilemap: data/m.stm 1 l.parax! ]] "
      "2 s.layer [[ 0.5e l.paray! 12e l.tw! ]]  1 s.layer [[ tileset: b.png 8 8 ]]");
  CHECK(scene.size == image::Size{99, 20});
  REQUIRE(scene.layers.size() == 1);
  CHECK(scene.layers[0].index == 2);
  CHECK(scene.layers[0].parallax == FixedPair{{1}, {32768}});
  CHECK(scene.layers[0].tile == image::Size{12, 4});
  CHECK(scene.layers[0].cells == image::Size{2, 1});
}

TEST_CASE("an object starts as its prefab, at 0, 0 and with its place as its id") {
  Game game;
  game.put("prefabs.f",
           "prefab: [p] at: 5 5 sprite: a.png 24 10 3 custom: 3 128 2 p scalex!\n"
           "1 prefab: numbered  prefab: [q] like: [P] 3 flip!");
  const Scene scene = game.read_list("instance: [q] id: 9\ninstance: [Q] sprex/ custom: 0 128");
  REQUIRE(game.faults() == "");
  CHECK(scene.prefabs.at(2).name == "[q]");
  const Object& first = scene.objects.at(0);
  CHECK(first.position == FixedPair{});
  CHECK(first.rect == image::Rect{24, 10, 24, 10});
  CHECK(first.flip == 3);
  CHECK(first.custom == std::map<int, std::int32_t>{{128, 3}});
  CHECK_FALSE(first.transform.on);
  const Object& second = scene.objects.at(1);
  CHECK(second.prefab == "[q]");
  CHECK(second.id == 2);
  CHECK(second.custom.empty());
  CHECK(second.transform == Transform{.on = true, .scale = {Fixed::whole(2), Fixed::whole(1)}});
}

TEST_CASE("bitmaps get and change their slots by the rules") {
  const std::initializer_list<std::pair<std::string_view, std::string_view>> cases{
      {"", "64:a.png"},
      {"0 s.layer [[ tileset: b.png 8 8 ]] 1 s.layer [[ tileset: B.PNG 8 8 ]]", "0:b.png 64:a.png"},
      {"0 s.layer [[ tileset: a.png 8 8 ]]", "0:a.png"},
      {"slot: A.png 5", "5:a.png!"},
      {"slot: b.png 64", "64:b.png! 65:a.png"},
      {"0 s.layer [[ tileset: b.png 8 8 ]] slot: c.png 0", "0:c.png! 1:b.png 64:a.png"},
      {"slot: b.png 3 slot: c.png 3", "3:c.png! 64:a.png"},
      {R"(slot: b.png 3 4 z" data\bitmaps\b.png" load-bitmap)", "3:b.png! 4:b.png! 64:a.png"},
      {R"(0 s.layer [[ z" data/bitmaps/b.png" l.zbmp! 7 l.bmp#! ]])", "7:b.png! 64:a.png"},
  };
  Game game;
  for (const auto& each : cases) {
    CAPTURE(each.first);
    CHECK(slots_of(game.read_scene(each.first)) == each.second);
    CHECK(game.faults() == "");
  }
}

TEST_CASE("a name follows its bitmap, and a number stays with its slot") {
  Game game;
  const Scene scene = game.read_list("instance: [p]  instance: [p] a.png bmp#!  slot: b.png 64");
  CHECK(scene.objects.at(0).bitmap == "a.png");
  CHECK(scene.objects.at(1).bitmap == "b.png");
}

TEST_CASE("a slot may be given outside the scene") {
  Game game;
  CHECK(slots_of(game.read_script("slot: b.png 1 scene: s ;scene slot: c.png 2")) ==
        "1:b.png! 2:c.png! 64:a.png");
}

TEST_CASE("behaviour code is passed over, whatever it quotes") {
  Game game;
  game.put("scripts.f", R"(anew x require y /OBJECT to z /OBJECT to /OBJECT
: a s" ; " ." ; " .( ; ) [char] ; ' ; postpone ; ( ; ) \ ;
  prefab: ;
2 script one  3 script TWO.F  one :: think 1 2 ;
)");
  game.put("one.f",
           ": x prefab: ; junk\nprefab: one ext: x ;ext 1 flip! ;prefab\n2 flip! s\" open");
  game.put("two.f", "prefab: two 16 ix! 5 own! 16 iy! ;prefab");
  const Scene scene = game.read_scene("");
  CHECK(game.faults() == "unknown-word");
  CHECK_FALSE(game.diagnostics.has_errors());
  CHECK(scene.find_prefab("one")->flip == 1);
  CHECK(scene.find_prefab("two")->number == 3);
  CHECK(scene.find_prefab("two")->rect == image::Rect{16, 0, 16, 16});
  CHECK(scene.extras.behaviour_lines.at("game/scripts.f") == 4);
}

TEST_CASE("any line end ends a comment") {
  Game game;
  for (const char* end : {"\n", "\r\n", "\r"}) {
    const Scene scene =
        game.read_script(fmt::format("\xEF\xBB\xBFscene: s \\{0}9\ts.w!{0};scene", end));
    CHECK(scene.size.width == 9);
    CHECK(game.faults() == "");
  }
}

}  // namespace edkit::scene

#include <doctest/doctest.h>

#include <initializer_list>
#include <utility>

#include "game.hpp"

namespace edkit::scene {

using FaultCases = std::initializer_list<std::pair<std::string, std::string_view>>;

TEST_CASE("each fault in a scene gives one message") {
  const FaultCases cases{
      {"0 s.layer [[\ntilset: a.png 16 16\n]]", "unknown-word"},
      {"1.5 s.w!", "decimal-point"},
      {"s.w!", "stack-underflow"},
      {"1e p", "stack-underflow"},
      {"z\" x\" s.w!", "wrong-type"},
      {"0 [[\n1 l.tw!\n]]", "wrong-type"},
      {"1", "stack-leftover"},
      {"1e", "stack-leftover"},
      {"1 0 p/ s.w!", "division-by-zero"},
      {"1e 0e f/", "division-by-zero"},
      {"0 s.w!", "out-of-range"},
      {"1e30 s.w!", "out-of-range"},
      {"4 s.layer [[\n1 l.tw!\n]]", "out-of-range"},
      {"slot: a.png 128", "out-of-range"},
      {"slot: a.png\n", "missing-argument"},
      {"slot: a.png x", "bad-argument"},
      {"1 l.tw!", "wrong-record"},
      {"0 s.layer [[ 1 s.w! ]]", "wrong-record"},
      {"]]", "misplaced-word"},
      {"0 s.layer [[", "unclosed"},
      {"z\" x", "unclosed"},
      {"scene: t", "unclosed many-scenes"},
      {";scene scene: S", "duplicate many-scenes"},
      {repeated("0 s.layer [[ ", 17) + repeated("]] ", 17), "table-full"},
      {repeated("1 ", 1025), "limit"},
      {"slot: " + repeated("a/", 513) + " 1", "limit"},
      {"0 s.layer [[ tilemap: data/m.stm ]]", "empty-slot"},
      {"slot: b.png 70 0 s.layer [[ tileset: b.png 8 8 tilemap: data/m.stm ]]", "tileset-slot"},
      {"0 s.layer [[ tileset: b.png 999 8 tilemap: data/m.stm ]]", "bad-frame"},
      {"slot: a.png 3 slot: b.png 3", "slot-replaced"},
      {"0 s.layer [[ tileset: b.png 8 8 tilemap: no.stm ]]", "missing-file"},
      {"0 s.layer [[ tileset: b.png 8 8 tilemap: prefabs.f ]]", "stm-signature"},
      {"slot: ../m.stm 1", "bad-image"},
      {"z\" no.obj.f\" s.zobj!", "missing-file"},
      {"foo\nbar", "unknown-word unknown-word"},
  };
  for (const auto& each : cases) {
    CAPTURE(each.first);
    Game game;
    game.read_scene(each.first);
    CHECK(game.faults() == each.second);
  }
}

TEST_CASE("each fault in an object list gives one message") {
  const FaultCases cases{
      {"instance: [x] at: 1 1\nid: 3", "undefined-prefab"},
      {"at: 1 1", "wrong-record"},
      {"instance: [p] like: [p]", "wrong-record"},
      {"instance: [p] at: 32768 0", "bad-argument"},
      {"instance: [p] at: 1e3 0", "bad-argument"},
      {"instance: [p] 40000 p x!", "out-of-range"},
      {"instance: [p] 1 -32769 2p y! x!", "out-of-range"},
      {"instance: [p] 300 p 200 p p* x!", "out-of-range"},
      {"instance: [p] 70000 2 p/ x!", "out-of-range"},
      {"instance: [p] 30000 p 30000 p + x!", "out-of-range"},
      {"instance: [p] -32768 p x! 1 31 lshift y!", ""},
      {"instance: [p] 4 flip!", "out-of-range"},
      {"instance: [p] sprite: a.png 16 16 -1", "bad-frame"},
      {"instance: [p] sprite: a.png 65 16 0", "bad-frame"},
      {"instance: [p] custom: 1 32", "bad-offset"},
      {"instance: [p] custom: 1 66", "bad-offset"},
      {"instance: [p] custom: 1 256", "bad-offset"},
      {"instance: [p] angle: 1 custom: 1 60", "bad-offset"},
      {"instance: [p] custom: 1 60 angle: 1", "bad-offset"},
      {"instance: [p] 9 bmp#!", "empty-slot"},
      {"prefab: [P]\n1 flip!", "duplicate"},
      {"0 prefab: [q]", "duplicate"},
      {repeated("prefab: [{}]\n", 256), "table-full"},
      {repeated("instance: [p]\n", 257), "engine-limit"},
      {"1 prefab: " + repeated("x", 32), "engine-limit"},
      {";scene", "misplaced-word"},
      {"( open", "unclosed"},
      {": open", "unclosed"},
      {"1 script absent", "missing-file"},
      {"1 script s.obj.f", "no-prefab"},
  };
  for (const auto& each : cases) {
    CAPTURE(each.first);
    Game game;
    game.read_list(each.first);
    CHECK(game.faults() == each.second);
  }
}

TEST_CASE("a script cannot load itself") {
  Game game;
  game.put("scripts.f", "1 script loop");
  game.put("loop.f", "prefab: x 2 script loop ;prefab");
  game.read_scene("");
  CHECK(game.faults() == "misplaced-word");
}

TEST_CASE("a full range of slots is an error") {
  Game game;
  game.options.needs = Needs::nothing;
  game.read_list(repeated("instance: [p] bitmap: {}.png\n", 64));
  CHECK(game.faults() == "table-full");
}

TEST_CASE("an undefined prefab can be allowed to take its line with it") {
  Game game;
  game.options.allow_missing = true;
  CHECK(game.read_list("instance: [x] junk\ninstance: [p]").objects.at(0).id == 1);
  CHECK_FALSE(game.diagnostics.has_errors());
  game.read_list("instance: [p]\ninstance: [x]\nat: 1 1");
  CHECK(game.faults() == "undefined-prefab wrong-record");
}

}  // namespace edkit::scene

#include <doctest/doctest.h>

#include "game.hpp"

namespace edkit::scene {
namespace {

/// A script written by hand, and its scene, which a test changes and writes back.
class Editing : public Game {
 public:
  explicit Editing(std::string_view list, std::string_view script_text = "scene: s ;scene\n") {
    put("s.scn.f", script_text);
    put("s.obj.f", list);
    scene = read("game/s.scn.f", "s");
    REQUIRE(faults() == "");
  }

  std::string written_list() {
    write(scene, "game/s.scn.f", true);
    CHECK(faults() == "");
    return text("game/s.obj.f");
  }

  std::string written_script() {
    written_list();
    return text("game/s.scn.f");
  }

  Scene scene;
};

}  // namespace

TEST_CASE("only the statements that differ are replaced") {
  Editing game{
      "\\ doors\n"
      "3 constant key\n"
      "instance: [p]  2 16 * p x! ( row ) 8 p y!  key flip!  \\ locked\n"
      "instance: [p]  at: 1 2  angle: 90\n"
      "  custom: $10 64\n"
      "[p] :: open ; \n"};
  game.scene.objects[0].position.y = Fixed::whole(9);
  game.scene.objects[1].transform = {};
  game.scene.objects[1].flip = 1;
  CHECK(game.written_list() ==
        "\\ doors\n"
        "3 constant key\n"
        "instance: [p] at: 32 9 ( row )  key flip!  \\ locked\n"
        "instance: [p]  at: 1 2\n"
        "  custom: $10 64 1 flip!\n"
        "[p] :: open ; \n");
}

TEST_CASE("an object moves with its comments and code, and leaves them when it is deleted") {
  Editing game{
      "\\ first\n"
      "instance: [p] id: 1 \\ beside\n"
      "  :step fly ;\n"
      "\n"
      "instance: [p] id: 2 ( gone )\n"
      "instance: [p] id: 3\n"
      ": last ;\n"};
  std::vector<Object>& objects = game.scene.objects;
  objects = {objects[2], objects[0], objects[0]};
  objects[2].id = 4;
  CHECK(game.written_list() ==
        "\n"
        "( gone )\n"
        "instance: [p] id: 3\n"
        "\\ first\n"
        "instance: [p] id: 1 \\ beside\n"
        "  :step fly ;\n"
        "instance: [p] at: 0 0 id: 4\n"
        ": last ;\n");
}

TEST_CASE("an object keeps the id that its place gave it") {
  Editing game{"instance: [p]\r\ninstance: [p] \\ two\r\n\\\\ the end"};
  game.scene.objects.erase(game.scene.objects.begin());
  CHECK(game.written_list() == "instance: [p] id: 2 \\ two\r\n\\\\ the end");
  game.scene.objects.front().id = 9;
  CHECK(game.written_list() == "\\ two\r\ninstance: [p] at: 0 0 id: 9\r\n\\\\ the end");
}

TEST_CASE("a script keeps its other scenes, prefabs, sounds and expressions") {
  const std::string start =
      "1 z\" pop.wav\" load-sample\n"
      "scene: other ;scene\n"
      "7 prefab: own 1 flip! ;prefab\n"
      "5 scene: s\n"
      "    20 16 * s.w!\n";
  Editing game{"instance: own",
               start +
                   "    15 16 * s.h!\n"
                   "    0 s.layer [[ tileset: a.png 16 16 tilemap: data/m.stm ]] \\ sky\n"
                   "    1 s.layer [[\n"
                   "        tileset: a.png 16 16 tilemap: data/m.stm \\ ground\n"
                   "    ]]\n"
                   ";scene\n"};
  game.scene.size.height = 256;
  game.scene.layers[0].index = 2;
  game.scene.layers[1].parallax.x = Fixed::whole(2);
  std::swap(game.scene.layers[0], game.scene.layers[1]);
  CHECK(game.written_script() ==
        start +
            "    256 s.h!\n"
            "    2 s.layer [[ tileset: a.png 16 16 tilemap: data/m.stm ]] \\ sky\n"
            "    1 s.layer [[\n"
            "        tileset: a.png 16 16 tilemap: data/m.stm \\ ground\n"
            "        2 p l.parax!  1 p l.paray!\n"
            "    ]]\n"
            ";scene\n");
  CHECK(game.text("game/s.obj.f") == "instance: own");
  CHECK(game.text("game/prefabs.f") == "prefab: [p] sprite: a.png 16 16 0\n");
}

TEST_CASE("an object of an undefined prefab stays") {
  Editing game{"instance: [p] id: 1"};
  game.put("s.obj.f", "instance: [later] id: 2\ninstance: [p] id: 1");
  game.scene.objects[0].flip = 2;
  CHECK(game.written_list() == "instance: [later] id: 2\ninstance: [p] id: 1 2 flip!");
}

TEST_CASE("statements that share a value are overridden") {
  Editing game{"", "scene: s\n  64 dup s.w! s.h!\n;scene"};
  game.scene.size.width = 32;
  CHECK(game.written_script() == "scene: s\n  64 dup s.w! s.h!\n  32 s.w!\n;scene");
}

TEST_CASE("a script that cannot be edited keeps its text") {
  for (const char* list :
       {"\\ mine\ninstance: [p] oops", "1 dup instance: [p] flip! instance: [p] flip!",
        "( mine ) script more"}) {
    Editing game{"instance: [p]"};
    game.put("more.f", "prefab: [q] instance: [q]");
    game.put("s.obj.f", list);
    CHECK_THROWS_AS(game.write(game.scene, "game/s.scn.f", true), InputError);
    CHECK(game.text("game/s.obj.f") == list);
  }
}

}  // namespace edkit::scene

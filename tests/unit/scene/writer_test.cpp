#include <doctest/doctest.h>

#include "game.hpp"

namespace edkit::scene {

TEST_CASE("a list says only what differs from the prefab, in a fixed order") {
  const std::string list =
      "instance: [p] at: 32 48 id: 7\n"
      "instance: [p] 129 2 p/ 48 p xy! id: 8 sprite: a.png 16 16 2 1 flip! scale: 2 2 angle: 90 "
      "custom: 5 128\n"
      "instance: [p] 0 p 1 4 p/ negate xy! id: 8 bitmap: b.png 3 ix! 1 2 p/ ofsx! 2 p orgy!\n"
      "instance: [big] at: 0 0 id: 1 $0000 attr! sprite: a.png 8 8 1 custom: 0 64\n";
  Game game;
  game.put("prefabs.f",
           "prefab: [p] sprite: a.png 16 16 0  prefab: [big] like: [p] scale: 2 2 custom: 1 64");
  game.write(game.read_list(list), "new/s.scn.f");
  CHECK(game.text("new/s.obj.f") == list);
}

TEST_CASE("a scene joins a project, whose prefabs keep their text") {
  Game game;
  game.disk.put("other/prefabs.f", "\xEF\xBB\xBF\\ mine\r\nprefab: [P] 1 flip! \\ last");
  game.put("prefabs.f", "prefab: [p] sprite: a.png 16 16 0 prefab: [q]");
  game.write(game.read_list("instance: [p]"), "other/data/scenes/s.scn.f");
  CHECK(game.faults() == "prefab-differs");
  CHECK(game.text("other/prefabs.f") ==
        "\xEF\xBB\xBF\\ mine\r\nprefab: [P] 1 flip! \\ last\r\nprefab: [q]\r\n");
  CHECK(game.text("other/data/scenes/s.obj.f") ==
        "instance: [P] at: 0 0 id: 1 sprite: a.png 16 16 0 0 flip!\n");
  CHECK(game.text("other/data/bitmaps/a.png") == game.text("game/data/bitmaps/a.png"));
}

TEST_CASE("a slot that the project's prefabs need is a loss") {
  Game game;
  game.disk.put("other/prefabs.f", "slot: own.png 3 prefab: [own] bitmap: own.png");
  game.write(game.read_scene("slot: b.png 3"), "other/s.scn.f");
  CHECK(game.faults() == "loss");
}

TEST_CASE("a file with other contents is replaced only by force") {
  Game game;
  const Scene scene = game.read_list("instance: [p]");
  game.write(scene, "new/s.scn.f");
  game.write(scene, "new/s.scn.f");
  CHECK(game.faults() == "");

  game.disk.put("new/data/bitmaps/a.png", "repainted");
  game.disk.put("new/s.obj.f", "edited");
  game.write(scene, "new/s.scn.f", true);
  CHECK_FALSE(game.diagnostics.has_errors());
  CHECK(game.text("new/data/bitmaps/a.png") == game.text("game/data/bitmaps/a.png"));

  game.disk.put("new/s.obj.f", "edited");
  game.write(scene, "new/s.scn.f");
  CHECK(game.faults() == "overwrite");
  CHECK(game.text("new/s.obj.f") == "edited");
}

TEST_CASE("names move into the layout, and stay apart") {
  Game game;
  game.put_sheet("data/a.png", {16, 16});
  game.put_sheet("../far away/b c.png");
  game.disk.put("m.stm", game.text("game/data/m.stm"));
  game.put("data.f", R"(1 z" data/a.png" load-bitmap  2 z" ../far away/b c.png" load-bitmap
                        7 prefab: p  prefab: 12e)");
  game.write(game.read_script("scene: ../../up 0 s.layer [[ 1 l.bmp#! tilemap: ../m.stm ]] ;scene"),
             "deep/new/s.scn.f");
  const Scene scene = game.read("deep/new/s.scn.f");
  CHECK(game.faults() == "");
  CHECK(scene.name == "../../up");
  CHECK(scene.object_list.path == "_.-..-up.obj.f");
  CHECK(slots_of(scene) == "1:a-2.png! 2:far-away/b-c.png! 64:a.png");
  CHECK(scene.layers.at(0).map.path == "data/levels/m.stm");
  CHECK(game.text("deep/new/prefabs.f") ==
        "prefab: [12e]\nprefab: [p] sprite: a.png 16 16 0\nprefab: [p-2]\n");
}

TEST_CASE("a copy of a scene beside it gets a list of its own") {
  Game game;
  game.write(game.read_list("instance: [p]  1 flip!"), "game/copy.scn.f");
  CHECK(game.text("game/s.obj.f") == "instance: [p]  1 flip!");
  CHECK(game.read("game/copy.scn.f").object_list.path == "copy.obj.f");
}

TEST_CASE("a folder that is merely named data is no project") {
  Game game;
  game.write(game.read_scene(""), "data/drafts/s.scn.f");
  CHECK(game.disk.get("data/drafts/prefabs.f"));
  game.write(game.read_scene(""), "new/data/scenes/s.scn.f");
  CHECK(game.disk.get("new/prefabs.f"));
}

}  // namespace edkit::scene

#include <doctest/doctest.h>

#include "edkit/scene/project/layout.hpp"
#include "game.hpp"

namespace edkit::scene {

TEST_CASE("a bitmap's name is its path from data/bitmaps") {
  CHECK(bitmap_name("data/bitmaps/a/b.png") == "a/b.png");
  CHECK(bitmap_name(R"(.\Data\Bitmaps\x\..\b.png)") == "b.png");
  CHECK(bitmap_name("data/rock.png") == "../rock.png");
  CHECK(bitmap_name("../bitmaps/rock.png") == "../../../bitmaps/rock.png");
  CHECK(bitmap_path("../rock.png") == "data/rock.png");
}

TEST_CASE("the root is the nearest marked folder, then the one above data, then the input's") {
  MemoryDisk disk;
  for (const char* name : {"a/X.GSP.F", "a/b/data/c/s.scn.f", "d/data/e/s.scn.f", "f/s.scn.f"}) {
    disk.put(name, "");
  }
  Files files{disk};
  image::ImageCache images{files};
  Reader reader{images, {}};
  CHECK(files.identity(reader.root_of("a/b/data/c/s.scn.f") / "x") == files.identity("a/x"));
  CHECK(files.identity(reader.root_of("d/data/e/s.scn.f") / "x") == files.identity("d/x"));
  CHECK(reader.root_of("f/s.scn.f") == "f");
}

TEST_CASE("a path finds the only file that differs in case") {
  Game game;
  game.put_sheet("data/bitmaps/Art/Rock.PNG");
  const Scene scene = game.read_scene(R"(slot: art\rock.png 1)");
  CHECK(scene.bitmaps.at(0).name == "art/rock.png");
  CHECK(scene.bitmaps.at(0).image.path == "data/bitmaps/Art/Rock.PNG");
  CHECK(scene.bitmaps.at(0).image.case_differs);

  game.put_sheet("data/bitmaps/Art/ROCK.png");
  game.read_scene("slot: art/rock.png 1");
  CHECK(game.faults() == "missing-file");
  game.read_scene("slot: art/ROCK.png 1");
  CHECK(game.faults() == "");
}

TEST_CASE("a scene inherits only the sheet of an empty slot") {
  Game game;
  game.put("scenes.f", R"(
0 scene: one slot: c.png 5 0 s.layer [[ 1 l.bmp#! z" data/bitmaps/b.png" l.zbmp! ]] ;scene
1 scene: two ;scene
2 scene: three 0 s.layer [[ 1 l.bmp#! tilemap: data/m.stm ]] ;scene)");
  CHECK(slots_of(game.read("game", "TWO")) == "64:a.png");
  CHECK(slots_of(game.read("game", "three")) == "1:b.png! 64:a.png");
  game.read("game");
  CHECK(game.faults() == "many-scenes");
  game.read("game", "four");
  CHECK(game.faults() == "no-scene");
}

TEST_CASE("a missing file matters only to a job that needs it") {
  Game game;
  game.put("prefabs.f", "prefab: [p] sprite: gone.png 8 8 3");
  game.options.needs = Needs::picture;
  game.read_list("");
  CHECK(game.faults() == "");
  game.read_list("instance: [p]");
  CHECK(game.diagnostics.has_errors());

  game.options.needs = Needs::nothing;
  CHECK(slots_of(game.read_scene("")) == "64:gone.png");
  CHECK(game.faults() == "");
}

TEST_CASE("what depends on a file that may be missing is left out") {
  Game game;
  game.options.allow_missing = true;
  game.put("s.obj.f", "instance: [p] sprite: gone.png 8 8 3");
  const Scene scene = game.read_scene(R"(
      0 s.layer [[ tileset: gone.png 8 8 tilemap: data/m.stm ]]
      1 s.layer [[ tileset: b.png 8 8 tilemap: gone.stm ]]
      2 s.layer [[ tileset: b.png 8 8 tilemap: data/m.stm ]])");
  CHECK_FALSE(game.diagnostics.has_errors());
  CHECK(game.faults() == "missing-file missing-file");
  CHECK(scene.layers.size() == 1);
  CHECK(scene.objects.at(0).bitmap == "");
}

TEST_CASE("an object list stands for the scene that reads it") {
  Game game;
  game.put("data/scenes/one.scn.f", "scene: one z\" night.obj.f\" s.zobj! ;scene");
  game.put("data/scenes/night.obj.f", "instance: [p]");
  game.put("data/scenes/stray.obj.f", "");
  CHECK(game.read("game/data/scenes/night.obj.f").name == "one");
  game.read("game/data/scenes/stray.obj.f");
  CHECK(game.faults() == "no-scene");
}

}  // namespace edkit::scene

#include "edkit/tiled/world.hpp"

#include <doctest/doctest.h>

#include "edkit/base/memory_disk.hpp"
#include "edkit/base/text.hpp"

namespace edkit::tiled {
namespace {

/// The maps of `w/all.world` with their places, and then the ids of the diagnostics.
std::string world_of(std::string_view text) {
  MemoryDisk disk;
  for (const char* name :
       {"m9_0.tmx", "M10_-1.tmx", "mx_2.tmx", "other.tmx", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!"})
    disk.put(Path{"w"} / name, "");
  disk.put("w/all.world", text);
  Files files{disk};
  Diagnostics diagnostics;
  std::vector<std::string> words;
  for (const WorldMap& map : read_world(files, "w/all.world", {}, diagnostics).maps) {
    words.push_back(fmt::format("{}@{},{}", map.file.string(), map.position.x, map.position.y));
  }
  for (const Diagnostic& each : diagnostics.all()) words.push_back(each.id);
  return join(words, " ");
}

}  // namespace

TEST_CASE("a world has its listed maps, and then each pattern's by name") {
  CHECK(
      world_of(
          R"json({"patterns": [{"regexp": "(?i)m(\\w+)_(-?\\d)", "multiplierX": 10, "offsetY": 5}],
                         "maps": [{"fileName": "../a.tmx", "x": -3.0}]})json") ==
      "a.tmx@-3,0 w/M10_-1.tmx@100,4 w/m9_0.tmx@90,5 w/mx_2.tmx@0,7");
}

TEST_CASE("a bad record of a world costs only itself") {
  CHECK(world_of(R"({"maps": [{"x": 1}, {"fileName": "a", "x": 1e30}, {"fileName": "b"}]})") ==
        "w/b@0,0 tiled-value tiled-value");
  CHECK(world_of(R"json({"patterns": [{"regexp": "("}, {"regexp": "m(\\d)"}]})json") ==
        "tiled-value tiled-value");
  CHECK(world_of(R"json({"patterns": [{"regexp": "^(a+)+(a)$"}]})json") == "limit");
}

TEST_CASE("a world that is written reads back") {
  MemoryDisk disk;
  const Files files{disk};
  const std::vector<WorldMap> maps{{"w/deep/a \"b\".tmx", {-8, 16}, {4, 4}}, {"c.tmj"}};
  CHECK(world_of(write_world({maps}, "old.world", "w/all.world", files)) ==
        "w/deep/a \"b\".tmx@-8,16 c.tmj@0,0");
}

}  // namespace edkit::tiled

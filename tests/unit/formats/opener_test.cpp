#include "edkit/formats/opener.hpp"

#include <doctest/doctest.h>

#include "edkit/base/memory_disk.hpp"
#include "edkit/image/png_writer.hpp"
#include "failure.hpp"

namespace edkit::formats {

using test::failure_of;

TEST_CASE("a format is known by its ending, or else by its first bytes") {
  MemoryDisk disk;
  disk.put("game/scenes.f", "");
  disk.put("scene.json", R"({"format": "edkit-scene"})");
  disk.put("map.json", R"({"type": "map"})");
  disk.put("saved", "\xEF\xBB\xBF\n<map/>");
  disk.put("layer.bin", "STMP");
  disk.put("notes.txt", "hello");
  Files files{disk};
  CHECK(format_of("LEVEL.STM", files) == Format::stm);
  CHECK(format_of("layer.bin", files) == Format::stm);
  CHECK(format_of("game", files) == Format::scene);
  CHECK(format_of("scene.json", files) == Format::scene);
  CHECK(format_of("map.json", files) == Format::tiled);
  CHECK(format_of("saved", files) == Format::tiled);
  CHECK(failure_of([&] { format_of("notes.txt", files); }).id == "unknown-format");
}

TEST_CASE("a Tiled map has the attributes beside its sheet only on request") {
  MemoryDisk disk;
  disk.put("t.png", image::encode_png(image::Image{{2, 1}}));
  disk.put("t.tad", Bytes{0, 0, 0, 0, 5, 0, 0, 0});
  disk.put("m.tmx", R"(<map width="1" height="1" tilewidth="1" tileheight="1">
    <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="t.png"/></tileset>
    <layer width="1" height="1"><data>2</data></layer></map>)");
  Files files{disk};
  image::ImageCache images{files};
  Diagnostics diagnostics;
  const std::vector<Path> inputs{"m.tmx"};
  CHECK(Opener{images, {}}.open(inputs, diagnostics).tiles.at(0).attributes == 0);
  CHECK(
      Opener{images, {.with_attributes = true}}.open(inputs, diagnostics).tiles.at(0).attributes ==
      5);
}

TEST_CASE("a map too wide for any picture is refused before its size overflows") {
  MemoryDisk disk;
  disk.put("t.png", image::encode_png(image::Image{{1'000'000, 1}}));
  const image::Size cells{5000, 1};
  disk.put("m.stm",
           map::encode_stm(*map::cells_in_memory(cells, std::vector<map::Cell>(5000)), {}));
  Files files{disk};
  image::ImageCache images{files};
  Diagnostics diagnostics;
  Opener{images, {.stm = StmLook{"t.png", {1'000'000, 1}}}}.open(std::vector<Path>{"m.stm"},
                                                                 diagnostics);
  CHECK(diagnostics.all().at(0).id == "limit");
}

}  // namespace edkit::formats

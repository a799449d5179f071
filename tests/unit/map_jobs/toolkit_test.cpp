#include <doctest/doctest.h>

#include "edkit/base/text.hpp"
#include "edkit/edkit.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/image/png_writer.hpp"

namespace edkit {
namespace {

constexpr image::Rgba red{255, 0, 0, 255};

struct InMemory {
  InMemory() {
    disk.put("maps/t.png", image::encode_png(image::Image{{2, 2}, red}));
    put_map("maps/a.tmx", "1,0");
    put_map("maps/cave/b.tmx", "1,1");
  }

  void put_map(const Path& path, std::string_view cells) {
    disk.put(path, fmt::format(R"(<map width="2" height="1" tilewidth="2" tileheight="2">
      <tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><image source="/maps/t.png"/></tileset>
      <layer name="a" width="2" height="1"><data encoding="csv">{}</data></layer></map>)",
                               cells));
  }

  image::Image picture(const Path& path) const {
    return image::decode(bytes_of(disk.get(path).value_or("")), {});
  }

  MemoryDisk disk;
  Toolkit kit{disk};
};

}  // namespace

TEST_CASE_FIXTURE(InMemory, "maps are found and drawn, and appear with the commit") {
  for (const FoundMap& map : kit.find("maps"))
    CHECK(kit.draw(map, {.scale = 3}, map.name() + ".png"));
  CHECK_FALSE(disk.get("a.png"));
  REQUIRE(kit.commit());
  CHECK(picture("a.png").size() == image::Size{12, 6});
  CHECK(picture("a.png").at(6, 0).a == 0);
  CHECK(picture("cave/b.png").at(6, 0) == red);
}

TEST_CASE_FIXTURE(InMemory, "a job can read what the last commit wrote") {
  kit.convert("maps", {}, out_dir("web"));
  REQUIRE(kit.commit());
  CHECK_FALSE(kit.diff("maps", "web").any());
  put_map("maps/a.tmx", "0,1");
  CHECK(kit.diff("maps", "web", {.listing = "changes.txt"}).cells == 2);
  REQUIRE(kit.commit());
  kit.convert("maps", {}, out_dir("web"));
  REQUIRE(kit.commit());
  CHECK(disk.get("changes.txt")->find("cell 1, 0") != std::string::npos);
  CHECK_FALSE(kit.diff("maps", "web").any());
}

TEST_CASE_FIXTURE(InMemory, "a fault is data, and holds back every output") {
  put_map("maps/broken.tmx", "1,x");
  CHECK(kit.draw("maps/a.tmx", {}, "a.png"));
  CHECK(kit.check("maps").maps == 3);
  CHECK_FALSE(kit.draw("gone.tmx", {}, "gone.png"));
  CHECK_FALSE(kit.commit());
  CHECK(kit.diagnostics().error_count() == 2);
  CHECK(kit.diagnostics().first_error()->location.file == "maps/broken.tmx");
  CHECK_FALSE(disk.get("a.png"));
}

TEST_CASE_FIXTURE(InMemory, "options that do not go together are thrown") {
  CHECK_THROWS_AS(kit.draw("maps/a.tmx", {.scale = 2, .cell_pixels = 2}, "a.png"), UsageError);
  CHECK_THROWS_AS(kit.convert("maps/a.tmx", {.format = "gif"}, "a"), UsageError);
  CHECK_THROWS_AS(kit.convert(std::vector<Path>{}, {}, "a.tmx"), UsageError);
}

}  // namespace edkit

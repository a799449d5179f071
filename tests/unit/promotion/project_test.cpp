#include "edkit/promotion/project.hpp"

#include <doctest/doctest.h>

#include "edkit/base/memory_disk.hpp"

namespace edkit::promotion {
namespace {

using namespace std::string_view_literals;

Settings settings_with(std::string_view layers) {
  return parse_settings(fmt::format("\xEF\xBB\xBF[settings]\r\nprojectType=tileMap\r\nwidth=20\r\n"
                                    "height=10\r\nframeCount=2\r\ntileMapping.tileWidth=8\r\n"
                                    "tileMapping.tileHeight=4\r\n[options]\r\nwidth=99\r\n"
                                    "[layers]\r\n{}",
                                    layers),
                        {});
}

/// Stores the member "a", which holds "123456789", the text whose CRC-32 is CBF43926.
constexpr std::string_view stored_zip =
    "PK\3\4\x0A\0\0\0\0\0\0\0\0\0\x26\x39\xF4\xCB\x09\0\0\0\x09\0\0\0\1\0\0\0"
    "a123456789"
    "PK\1\2\x0A\0\x0A\0\0\0\0\0\0\0\0\0\x26\x39\xF4\xCB\x09\0\0\0\x09\0\0\0\1\0\0\0\0\0\0\0\0\0"
    "\0\0\0\0\0\0\0\0a"
    "PK\5\6\0\0\0\0\1\0\1\0\x2F\0\0\0\x28\0\0\0\0\0"sv;

Archive archive_of(std::string_view text) {
  return {{text.begin(), text.end()}, {}};
}

}  // namespace

TEST_CASE("a setting is read from its own section") {
  const Settings settings = settings_with("layerCount=1");
  CHECK(settings.canvas == image::Size{20, 10});
  CHECK(settings.tile == image::Size{8, 4});
  CHECK(settings.frames == 2);
}

TEST_CASE("layers come bottom first, without groups") {
  const auto layers = settings_with(
                          "layerCount=3\nlayer0.caption=a=b\nlayer1.layerType=1\n"
                          "layer2.visible=0\nlayer2.transparentColor=255")
                          .layers;
  REQUIRE(layers.size() == 2);
  CHECK(layers[0].number == 2);
  CHECK(!layers[0].visible);
  CHECK(layers[0].clear_index == 255);
  CHECK(layers[1].name == "a=b");
  CHECK(layers[1].clear_index == -1);
}

TEST_CASE("a bad setting is refused by name") {
  CHECK_THROWS_WITH(settings_with("layerCount=1\nlayer0.transparentColor=256"),
                    "the setting 'layer0.transparentColor' is '256', and must be from -1 to 255");
  CHECK_THROWS_WITH(settings_with("layerCount=1\nlayer0.caption=sky\nlayer0.opacity=50"),
                    "layer 'sky' has an opacity, which edkit does not draw");
}

TEST_CASE("an archive gives its members, and checks them") {
  const Archive archive = archive_of(stored_zip);
  CHECK(archive.size_of("a") == 9);
  CHECK(text_of(archive.read("a")) == "123456789");
  CHECK_THROWS_WITH(archive.read("b"), "the project lacks its part 'b'");

  std::string damaged{stored_zip};
  damaged[damaged.find("123")] = '0';
  CHECK_THROWS_WITH(archive_of(damaged).read("a"), "the project's part 'a' is damaged");
}

TEST_CASE("a file that is no archive is no project") {
  MemoryDisk disk;
  disk.put("p.pmp", "[settings]");
  Files files{disk};
  CHECK_THROWS_WITH(Animation(files, "p.pmp"),
                    "this is not a Pro Motion NG project, which is a zip archive");
}

}  // namespace edkit::promotion

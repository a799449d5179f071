#include "edkit/scene/iol.hpp"

#include <doctest/doctest.h>

#include <bit>
#include <initializer_list>

#include "failure.hpp"
#include "game.hpp"

namespace edkit::scene {
namespace {

constexpr std::uint32_t in_use = 0xFFFFFFFF;

Bytes records(std::initializer_list<std::vector<std::uint32_t>> all) {
  Bytes bytes;
  for (std::vector<std::uint32_t> fields : all) {
    fields.resize(64);
    for (const std::uint32_t field : fields) append_le32(bytes, field);
  }
  return bytes;
}

std::uint32_t bits_of(float value) {
  return std::bit_cast<std::uint32_t>(value);
}

}  // namespace

TEST_CASE("a record's fields stand at their offsets") {
  const Bytes bytes =
      records({{5, 5, 0, 0, 0, 0},
               {0x18000, 0x20000, 16, 32, 0xC0002201, in_use, 64, 7, 0, 1, 2, 3, 4, 5, 6, 7, 8}});
  Game game;
  game.put("data/levels/s.iol", text_of(bytes));
  const Scene scene = game.read_scene("");
  REQUIRE(scene.objects.size() == 1);
  const Object& object = scene.objects[0];
  CHECK(object.prefab == "[p]");
  CHECK(object.id == 7);
  CHECK(static_cast<const Fields&>(object) ==
        Fields{.position = {{0x18000}, {0x20000}},
               .bitmap = "a.png",
               .rect = {16, 32, 32, 48},
               .flip = 2,
               .transform = {true, {{2}, {3}}, {1}, {{4}, {5}}, {{6}, {7}}},
               .flags = 0x40000000,
               .custom = {{64, 8}}});
  CHECK(scene.locate(object).offset == 256);

  Losses losses{false, game.diagnostics};
  const Bytes written = write_iol(scene, IolNumbers::fixed, losses);
  CHECK(written.size() == 65536);
  CHECK(text_of(written).substr(0, 256) == text_of(bytes).substr(256));
}

TEST_CASE("the values tell floats from fixed point") {
  const std::vector<std::uint32_t> floats{
      bits_of(-6.5F), bits_of(-0.0F), 0, 0, 0, in_use, 0, 0, 0, 77};
  const std::vector<std::uint32_t> fixed{0xFFFC0000, 0x10000, 0, 0, 0, in_use};
  const BinaryList list = read_iol(records({floats}), "x.iol", {});
  CHECK(list.objects.at(0).position == FixedPair{{-425984}, {0}});
  CHECK(list.objects.at(0).custom.at(36) == 77);
  CHECK(read_iol(records({fixed}), "x.iol", {}).objects.at(0).position.x == Fixed::whole(-4));

  const Bytes mixed = records({floats, fixed});
  CHECK(test::failure_of([&] { read_iol(mixed, "x.iol", {}); }).id == "iol-numbers");
  CHECK(read_iol(mixed, "x.iol", IolNumbers::fixed).objects.size() == 2);
  CHECK(test::failure_of([&] { read_iol(mixed, "x.iol", IolNumbers::floating); }).id == "bad-iol");
  CHECK(test::failure_of([&] { read_iol(Bytes(300), "x.iol", {}); }).id == "bad-iol");
}

TEST_CASE("what a binary list cannot hold is a loss") {
  const auto faults = [](const std::string& list, IolNumbers numbers = IolNumbers::fixed) {
    Game game;
    const Scene scene = game.read_list(list);
    game.diagnostics = {};
    Losses losses{false, game.diagnostics};
    write_iol(scene, numbers, losses);
    return game.faults();
  };
  CHECK(faults("instance: [p] 512 iw! 256 ih!") == "");
  CHECK(faults("instance: [p] 24 iw!") == "loss");
  CHECK(faults("instance: [p] 272 ih!") == "loss");
  CHECK(faults("instance: [p] 2 p scalex!") == "loss");
  CHECK(faults(repeated("instance: [p]\n", 257)) == "loss");
  CHECK(faults("instance: [p] at: 1000.00002 0", IolNumbers::floating) == "loss");
  CHECK(faults("instance: [p] at: 16000 0") == "iol-numbers");
}

TEST_CASE("an undefined prefab number is a warning, and becomes a prefab in a script") {
  Game game;
  game.put("data/levels/s.iol", text_of(records({{0, 0, 0, 0, 0, in_use, 64, 1, 9}})));
  Scene scene = game.read_scene("");
  CHECK(game.faults() == "undefined-prefab");
  game.write(scene, "new/s.scn.f");
  CHECK(game.text("new/s.obj.f") == "instance: [prefab-9] at: 0 0 id: 1 sprite: a.png 16 16 0\n");
}

}  // namespace edkit::scene

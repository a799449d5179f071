#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "edkit/scene/compiled/compiled.hpp"
#include "edkit/scene/iol.hpp"
#include "game.hpp"

namespace edkit::scene {
namespace {

int between(int low, int high) {
  return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

/// A few setters, of all that a sprite has. `any_size` allows what a binary list cannot hold.
std::string some_setters(bool any_size) {
  std::string words;
  for (int count = between(0, 5); count > 0; --count) {
    const int small = between(-70, 70);
    const int fraction = between(-5'000'000, 5'000'000);
    const char sheet = static_cast<char>('a' + between(0, 2));
    const std::array choices{
        fmt::format("{} {} xy!", fraction, small),
        fmt::format("sprite: {}.png 16 32 {}", sheet, between(0, 9)),
        fmt::format("bitmap: {}.png", sheet), fmt::format("{} ix!", small),
        fmt::format("{} flip!", between(0, 3)),
        fmt::format("custom: {} {}", small % 2, 4 * between(16, 18)),
        fmt::format("scale: {} 0.3", small),
        fmt::format("sprex/ {0} angle! {0} ofsy! {1} orgx!", fraction, small),
        std::string{"9 bmp#!"},
        // From here on, a binary list may be too narrow.
        fmt::format("{} attr!", *rc::gen::resize(100, rc::gen::arbitrary<int>())),
        fmt::format("sprite: {}.png {} 5 {}", sheet, between(1, 64), between(0, 9)),
        fmt::format("{} ih! {} scaley!", between(1, 99), fraction)};
    words += ' ' + choices.at(between(0, any_size ? 11 : 8));
  }
  return words;
}

Scene some_scene(Game& game, bool any_size) {
  game.put("prefabs.f", fmt::format("prefab: [0]{}\nprefab: [1] like: [0]{}\n",
                                    some_setters(any_size), some_setters(any_size)));
  std::string list;
  for (int count = between(0, 5); count > 0; --count) {
    list += fmt::format("instance: [{}] id: {}{}\n", between(0, 1), between(-3, 3),
                        some_setters(any_size));
  }
  game.put("s.obj.f", list);
  Scene scene = game.read_scene(fmt::format(
      "slot: c.png {} {} s.layer [[ tileset: b.png 8 4 tilemap: data/m.stm {} 1 parallax ]]",
      between(60, 70), between(0, 3), between(-200'000, 200'000)));
  RC_ASSERT(!game.diagnostics.has_errors());
  return scene;
}

bool have_same_objects(const Scene& a, const Scene& b) {
  return std::ranges::equal(a.objects, b.objects, [](const Object& x, const Object& y) {
    return static_cast<const Fields&>(x) == y && x.prefab == y.prefab && x.id == y.id;
  });
}

bool are_same(const Scene& a, const Scene& b) {
  const auto layer_values = [](const Layer& layer) {
    return std::tie(layer.index, layer.map.path, layer.tileset, layer.tile, layer.parallax);
  };
  return have_same_objects(a, b) &&
         std::ranges::equal(a.prefabs, b.prefabs, std::equal_to<Fields>{}) &&
         std::ranges::equal(a.layers, b.layers, {}, layer_values, layer_values);
}

/// Objects among numbered comments and code, which are added to `remarks`.
std::string some_handwritten_list(std::vector<std::string>& remarks) {
  const auto remark = [&](std::string_view form) {
    return remarks.emplace_back(fmt::format(fmt::runtime(form), remarks.size()));
  };
  const auto filler = [&] {
    constexpr std::array spaces{" ", "\n", "\n\n", "\n\t"};
    constexpr std::array forms{"\\ <{}>\n", "( <{}>\n)", "[0] :: <{}> ;", "1 constant <{}>"};
    std::string text = spaces.at(between(0, 3));
    if (between(0, 1) == 1) text += remark(forms.at(between(0, 3))) + spaces.at(between(0, 3));
    return text;
  };
  std::string list = filler();
  for (int count = between(0, 5); count > 0; --count) {
    list += fmt::format("instance: [{}]", between(0, 1));
    list += filler() + (between(0, 1) == 1 ? fmt::format("id: {}", between(1, 4)) : "");
    list += some_setters(true) + filler();
  }
  return list;
}

}  // namespace

TEST_CASE("a scene that is written over a script keeps its comments and code") {
  CHECK(rc::check([] {
    Game game;
    Scene scene = some_scene(game, true);
    std::vector<std::string> remarks;
    const std::string list = some_handwritten_list(remarks);
    game.put("s.obj.f", list);
    const Scene old = game.read_scene(fmt::format(
        "( mine ) {} s.layer [[ tileset: a.png 8 8 tilemap: data/m.stm ]]", between(0, 3)));
    RC_ASSERT(!game.diagnostics.has_errors());
    game.write(old, "game/s.scn.f", true);
    RC_ASSERT(game.text("game/s.obj.f") == list);

    for (const Bitmap& bitmap : old.bitmaps) {
      if (scene.find_bitmap(bitmap.name) == nullptr) scene.bitmaps.push_back(bitmap);
    }
    for (const Object& object : old.objects) {
      if (between(0, 2) == 0) continue;
      const int place = between(0, static_cast<int>(scene.objects.size()));
      scene.objects.insert(scene.objects.begin() + place, object);
    }
    game.write(scene, "game/s.scn.f");
    RC_ASSERT(!game.diagnostics.has_errors());
    RC_LOG() << list << "\nbecame\n" << game.text("game/s.obj.f");
    RC_ASSERT(are_same(scene, game.read("game/s.scn.f")));
    RC_ASSERT(game.text("game/s.scn.f").find("( mine )") != std::string::npos);
    const std::string edited = game.text("game/s.obj.f");
    for (const std::string& remark : remarks) {
      RC_ASSERT(edited.find(remark) != std::string::npos);
      RC_ASSERT(edited.find(remark) == edited.rfind(remark));
    }
  }));
}

TEST_CASE("a scene comes back from a script") {
  CHECK(rc::check([] {
    Game game;
    const Scene scene = some_scene(game, true);
    game.write(scene, "new/s.scn.f");
    const Scene back = game.read("new/s.scn.f");
    RC_ASSERT(!game.diagnostics.has_errors());
    RC_ASSERT(are_same(scene, back));
    game.write(back, "again/s.scn.f");
    for (const std::string name : {"s.scn.f", "s.obj.f", "prefabs.f"}) {
      RC_ASSERT(game.text("again/" + name) == game.text("new/" + name));
    }
  }));
}

TEST_CASE("a scene comes back from JSON and YAML") {
  CHECK(rc::check([] {
    Game game;
    const Scene scene = some_scene(game, true);
    Files files{game.disk};
    Losses losses{false, game.diagnostics};
    const auto format = *rc::gen::element(data::Syntax::json, data::Syntax::yaml);
    const Path file = format == data::Syntax::json ? "s.json" : "s.yaml";
    game.put(file, write_compiled(scene, format, between(0, 1) == 1, files, losses));
    const Scene back = game.read("game" / file);
    RC_ASSERT(game.faults() == "");
    RC_ASSERT(are_same(scene, back));
    RC_ASSERT(slots_of(scene) == slots_of(back));
  }));
}

TEST_CASE("objects come back from a binary list") {
  CHECK(rc::check([] {
    Game game;
    Scene scene = some_scene(game, false);
    game.options.iol_numbers = *rc::gen::element(IolNumbers::fixed, IolNumbers::floating);
    Losses losses{false, game.diagnostics};
    game.put("s.iol", text_of(write_iol(scene, *game.options.iol_numbers, losses)));
    RC_ASSERT(!game.diagnostics.has_errors());
    std::string slots = "z\" s.iol\" s.zobj!";
    for (const Bitmap& each : scene.bitmaps)
      slots += fmt::format(" slot: {} {}", each.name, each.slot);
    RC_ASSERT(have_same_objects(scene, game.read_scene(slots)));
  }));
}

}  // namespace edkit::scene

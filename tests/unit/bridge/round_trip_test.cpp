#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <tuple>

#include "edkit/bridge/snapshot.hpp"
#include "edkit/scene/attr.hpp"
#include "workshop.hpp"

namespace edkit::bridge::test {
namespace {

using scene::Fixed;

int pick(int min, int max) {
  return *rc::gen::resize(100, rc::gen::inRange(min, max + 1));
}

bool one_in(int count) {
  return pick(1, count) == count;
}

/// Whole numbers and halves are where the rounding rules bite.
Fixed any_fixed(int reach) {
  const int raw = pick(-reach * Fixed::unit, reach * Fixed::unit);
  return {one_in(3) ? raw : raw & -(Fixed::unit >> pick(0, 1))};
}

scene::FixedPair any_pair(int reach) {
  return {any_fixed(reach), any_fixed(reach)};
}

image::Size any_tile_size() {
  return {4 * pick(1, 2), one_in(4) ? 5 : 4};
}

const scene::Bitmap& any_bitmap(const scene::Scene& scene, int last) {
  return scene.bitmaps.at(static_cast<std::size_t>(pick(0, last)));
}

void change_some(scene::Fields& fields, const scene::Scene& scene) {
  if (!one_in(4)) fields.position = any_pair(100);
  if (one_in(2)) fields.bitmap = one_in(5) ? "" : any_bitmap(scene, 2).name;
  if (one_in(2)) fields.rect = {4 * pick(0, 2), 4 * pick(0, 2), 4, 4};
  if (one_in(4)) fields.rect = {pick(-3, 9), pick(-3, 9), pick(1, 9), pick(1, 9)};
  if (one_in(2)) fields.flip = static_cast<unsigned>(pick(0, 3));
  if (one_in(2)) fields.transform.on = !one_in(4);
  if (one_in(3)) fields.transform.scale = any_pair(3);
  if (one_in(3))
    fields.transform.angle = one_in(2) ? any_fixed(400) : Fixed::whole(90 * pick(-4, 4));
  if (one_in(4)) fields.transform.offset = any_pair(9);
  if (one_in(4)) fields.transform.origin = any_pair(9);
  if (one_in(6)) fields.flags = 1U << 30;
  if (one_in(2)) scene::set_custom(fields, 4 * pick(16, 18), pick(-1, 1));
}

void add_bitmaps(scene::Scene& scene, MemoryDisk& disk) {
  for (const auto& [name, slot] :
       {std::pair{"tilesets/a b.png", 0}, {"../b.png", 9}, {"c.png", 70}}) {
    const std::string path = Path{std::string{"data/bitmaps/"} + name}.lexically_normal().string();
    scene::Bitmap bitmap{name, slot, one_in(3), {path, "game/" + path}, {pick(8, 18), pick(3, 14)}};
    disk.put(bitmap.image.file, image::encode_png(patterned(bitmap.size)));
    if (one_in(2)) {
      bitmap.attributes.resize(static_cast<std::size_t>(pick(1, 20)), 0x80000001);
      bitmap.attributes.front() = bitmap.attributes.size() > 1 ? 0 : 2;
    }
    scene.bitmaps.push_back(bitmap);
  }
}

scene::Layer any_layer(int index, const scene::Scene& scene) {
  scene::Layer layer{.index = index,
                     .map = {fmt::format("data/levels/{}.stm", index)},
                     .cells = {pick(1, 5), pick(1, 5)},
                     .tileset = any_bitmap(scene, 1).name,
                     .tile = any_tile_size()};
  std::vector<map::Cell> cells(layer.cells.area());
  for (map::Cell& cell : cells) {
    const auto tile = static_cast<unsigned>(one_in(9) ? 0x5757 : pick(0, 8));
    if (!one_in(3)) cell = map::Cell{tile, static_cast<unsigned>(pick(0, 3))};
  }
  layer.map.contents = std::make_shared<const Bytes>(
      map::encode_stm(*map::cells_in_memory(layer.cells, cells), map::StmFlips::vfxland));
  if (one_in(2)) layer.parallax = any_pair(2);
  if (one_in(4)) layer.scroll = {pick(-9, 9), pick(-9, 9)};
  return layer;
}

scene::Scene any_scene(MemoryDisk& disk) {
  scene::Scene scene;
  scene.name = "<pond>";
  scene.size = {pick(1, 30), pick(1, 30)};
  add_bitmaps(scene, disk);
  for (int index = 0; index < 4; ++index) {
    if (one_in(2)) scene.layers.push_back(any_layer(index, scene));
  }
  for (const char* name : {"[zebra]", "duck", "[unplaced]"}) {
    scene::Prefab& prefab = scene.prefabs.emplace_back();
    prefab.name = name;
    prefab.number = 3 * static_cast<int>(scene.prefabs.size());
    change_some(prefab, scene);
  }
  for (int count = pick(0, 6); count > 0; --count) {
    const scene::Prefab& prefab = scene.prefabs.at(one_in(2) ? 0 : 1);
    scene::Object object{prefab, one_in(9) ? "" : prefab.name, pick(-1, 5)};
    change_some(object, scene);
    if (one_in(3)) object.name = "<Al>";
    if (one_in(3)) object.properties = {{"hp", "int", "5"}, {"says", "string/Mood", "a\nb"}};
    scene.objects.push_back(object);
  }
  return scene;
}

auto values_of(const scene::Object& it) {
  return std::tie(it.prefab, it.id, static_cast<const scene::Fields&>(it), it.name, it.properties);
}

template <class Item, class Key>
bool same_by(const std::vector<Item>& a, const std::vector<Item>& b, Key key) {
  return std::ranges::equal(a, b, {}, key, key);
}

}  // namespace

TEST_CASE("a scene that goes to Tiled and back is the same") {
  CHECK(rc::check([] {
    Workshop shop;
    const scene::Scene scene = any_scene(shop.disk);
    shop.write(scene, "maps/out", one_in(2) ? ship::Notation::xml : ship::Notation::json);
    RC_LOG() << *shop.disk.get("maps/out");
    const scene::Scene back = shop.read("maps/out");

    RC_ASSERT(shop.messages().empty());
    RC_ASSERT((back.name == scene.name && back.size == scene.size));
    RC_ASSERT(same_by(back.bitmaps, scene.bitmaps, [](const scene::Bitmap& it) {
      return std::tie(it.name, it.slot, it.is_explicit, it.image.path, it.image.file, it.size,
                      it.attributes);
    }));
    RC_ASSERT(same_by(back.prefabs, scene.prefabs, [](const scene::Prefab& it) {
      return std::tie(it.name, it.number, static_cast<const scene::Fields&>(it));
    }));
    RC_ASSERT(same_by(back.layers, scene.layers, [&](const scene::Layer& it) {
      return std::tuple{it.index, it.map.path, it.cells,  it.tileset,
                        it.tile,  it.parallax, it.scroll, shop.cells_of(it)};
    }));
    RC_ASSERT(same_by(back.objects, scene.objects,
                      [](const scene::Object& it) { return values_of(it); }));
  }));
}

TEST_CASE("a snapshot holds the scene, and merging with an unchanged side gives the other") {
  CHECK(rc::check([] {
    Workshop shop;
    const scene::Scene scene = any_scene(shop.disk);
    const std::string packed = pack_snapshot(scene, shop.files);
    const scene::Scene base = unpack_snapshot(packed, shop.files).value();
    RC_ASSERT(pack_snapshot(base, shop.files) == packed);
    RC_ASSERT(same_by(base.objects, scene.objects, values_of));

    const scene::Scene changed = any_scene(shop.disk);
    const bool is_ours = one_in(2);
    const auto [merged, conflicts] =
        merge_scenes(base, is_ours ? changed : scene, is_ours ? scene : changed, shop.files);
    RC_ASSERT(conflicts.empty());
    RC_ASSERT(merged.size == changed.size);
    RC_ASSERT(same_by(merged.objects, changed.objects, values_of));
    RC_ASSERT(same_by(merged.layers, changed.layers, [&](const scene::Layer& it) {
      return std::tuple{it.index, it.map.path, it.cells, it.tile, it.parallax, shop.cells_of(it)};
    }));
  }));
}

}  // namespace edkit::bridge::test

#include <doctest/doctest.h>

#include "workshop.hpp"

namespace edkit::bridge::test {
namespace {

using scene::Fixed;

/// A map of 2 x 1 cells of 4 x 4, whose first tileset has 4 x 2 tiles.
scene::Scene scene_from(Workshop& shop, std::string_view body, std::string_view tiles = "") {
  shop.disk.put("t.png", image::encode_png(patterned({16, 8})));
  shop.disk.put("m.tmx", fmt::format(R"(<map width="2" height="1" tilewidth="4" tileheight="4">
    <tileset firstgid="1" name="t" tilewidth="4" tileheight="4"><image source="t.png"/>{}</tileset>
    {}</map>)",
                                     tiles, body));
  return shop.read("m.tmx");
}

std::string tile_layer(std::string_view cells, std::string_view attributes = "") {
  return fmt::format("<layer name='l' width='2' height='1' {}><data>{}</data></layer>", attributes,
                     cells);
}

/// `notes` are pairs of a key and a value.
scene::Object object_from(std::string_view attributes,
                          std::initializer_list<std::pair<const char*, const char*>> notes = {}) {
  std::string properties;
  for (const auto& [key, value] : notes) {
    properties += fmt::format("<property name='edkit:{}' value='{}'/>", key, value);
  }
  Workshop shop;
  const scene::Scene scene = scene_from(
      shop,
      fmt::format("<objectgroup><object {}><properties>{}</properties></object></objectgroup>",
                  attributes, properties));
  CHECK(shop.messages().empty());
  return scene.objects.at(0);
}

scene::FixedPair pair_of(double x, double y) {
  return {*Fixed::nearest(x), *Fixed::nearest(y)};
}

}  // namespace

TEST_CASE("a plain layer keeps its sheet, its tile numbers and their attributes") {
  Workshop shop;
  const scene::Scene scene = scene_from(
      shop, tile_layer("2147483654,0"),
      "<tile id='1'><properties><property name='edkit:attributes' value='9'/></properties></tile>");
  CHECK(scene.bitmaps.at(0).image.file == "t.png");
  CHECK(scene.bitmaps.at(0).attributes == scene::TileAttributes{0, 9});
  CHECK(scene.layers.at(0).map.path == "data/levels/m-l.stm");
  CHECK(shop.cells_of(scene.layers.at(0)) == std::vector{map::Cell{5, map::flip_horizontal}, {}});
}

TEST_CASE("a map that is refused names its losses, and decodes no image") {
  const auto fault_ids = [](bool is_lossy, std::string_view cells) {
    Workshop shop;
    scene_from(shop, tile_layer(cells, "opacity='0.5' tintcolor='#ff0000'"));
    // The header stays whole, so only decoding finds the damage.
    shop.disk.put("t.png", shop.disk.get("t.png").value().substr(0, 50));
    Files files{shop.disk};
    image::ImageCache images{files};
    Diagnostics diagnostics;
    Losses losses{is_lossy, diagnostics};
    to_scene(tiled::read_document(files, "m.tmx", diagnostics), images, losses);
    std::string ids;
    for (const Diagnostic& each : diagnostics.all()) ids += each.id + ' ';
    return ids;
  };
  // The second layer has a transposed tile, and so needs a sheet built.
  for (const char* cells : {"1,2", "536870914,0"}) {
    CHECK(fault_ids(false, cells) == "loss loss ");
    CHECK(fault_ids(true, cells) == "loss loss bad-image ");
  }
}

TEST_CASE("a note with a bad value is an error that says what is allowed") {
  const auto message = [](std::string_view key, std::string_view value) {
    Workshop shop;
    scene_from(shop, fmt::format("<objectgroup><object gid='1'><properties><property "
                                 "name='edkit:{}' value='{}'/></properties></object></objectgroup>",
                                 key, value));
    CHECK(shop.diagnostics.error_count() == 1);
    return shop.messages();
  };
  CHECK(message("transform", "on") == "transform 'on' is not true or false\n");
  CHECK(message("flip", "4") == "flip '4' is not 1 whole number from 0 to 3\n");
  CHECK(message("rect", "0 0 4").starts_with("rect '0 0 4' is not 4 whole numbers"));
  CHECK(message("scale", "2 x").starts_with("scale '2 x' is not 2 decimals"));
  CHECK(message("flags", "1").starts_with("flags '1' is not free of the bits"));
  CHECK(message("custom:3", "1").starts_with("the custom field's offset '3' is not"));
  CHECK(message("bitmap", "no.png") == "bitmap 'no.png' is not one of the scene's bitmaps\n");
}

TEST_CASE("an image with a colour key becomes a bitmap with clear pixels") {
  Workshop shop;
  const scene::Scene scene =
      scene_from(shop,
                 "<tileset firstgid='9' name='k' tilewidth='4' tileheight='4'>"
                 "<image source='t.png' trans='010207'/></tileset>" +
                     tile_layer("9,10"));
  image::Image expected = patterned({16, 8});
  expected.at(1, 2) = {};
  CHECK(scene.layers.at(0).tileset == "t-keyed.png");
  CHECK(*scene::open_bitmap(scene.bitmaps.at(0), shop.images)->whole() == expected);
}

TEST_CASE("a sheet keeps the attributes in its .tad file, unless its tileset states others") {
  const auto attributes = [](std::string_view cells, std::string_view tiles) {
    Workshop shop;
    shop.disk.put("t.tad", Bytes{3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0});
    return scene_from(shop, tile_layer(cells), tiles).bitmaps.at(0).attributes;
  };
  CHECK(attributes("1,2", "") == scene::TileAttributes{3, 4});
  CHECK(attributes("536870914,0", "") == scene::TileAttributes{4});
  CHECK(attributes("1,2",
                   "<tile id='0'><properties><property name='edkit:attributes' value='9'/>"
                   "</properties></tile>") == scene::TileAttributes{9});
}

TEST_CASE("a transposed tile goes into a built sheet, and its cell keeps the mirroring") {
  Workshop shop;
  const scene::Scene scene = scene_from(shop, tile_layer("536870914,2684354562"));
  const auto sheet = scene::open_bitmap(scene.bitmaps.at(0), shop.images)->whole();
  CHECK(scene.layers.at(0).tileset == "tilesets/m-l.png");
  CHECK(sheet->size() == image::Size{4, 4});
  CHECK(sheet->at(1, 3) == patterned({16, 8}).at(4 + 3, 1));
  CHECK(shop.cells_of(scene.layers.at(0)) ==
        std::vector{map::Cell{0}, map::Cell{0, map::flip_horizontal}});
}

TEST_CASE("an object stands where Tiled draws it") {
  CHECK(object_from("gid='1' x='3.25' y='9.75'").position == pair_of(3.25, 6));

  const scene::Object grown =
      object_from("gid='2' x='10' y='20' width='8' height='8' rotation='90'");
  CHECK(grown.prefab == "[t-1]");
  CHECK(grown.rect == image::Rect{4, 0, 4, 4});
  CHECK(grown.position == pair_of(12, 22));
  CHECK(grown.transform == scene::Transform{true, pair_of(2, 2), Fixed::whole(90)});
}

TEST_CASE("a note that repeats something visible counts only while that is unchanged") {
  CHECK(object_from("gid='1' x='3' y='14'", {{"position", "3.75 6.5"}}).position ==
        pair_of(3.75, 10));
  const scene::Object resized = object_from(
      "gid='1' width='12' height='4'",
      {{"transform", "true"}, {"scale", "-2 1"}, {"origin", "1 0"}, {"custom:64", "5"}});
  CHECK(resized.transform.scale == pair_of(3, 1));
  CHECK(resized.flip == 0);
  CHECK(resized.transform.origin == pair_of(1, 0));
  CHECK(resized.custom == std::map<int, std::int32_t>{{64, 5}});
}

TEST_CASE("a point needs a class, or a valid number, for its prefab") {
  Workshop shop;
  const scene::Scene scene = scene_from(
      shop,
      "<objectgroup><object id='1'><point/></object><object id='2'><point/><properties>"
      "<property name='edkit:prefab-number' value='x'/></properties></object></objectgroup>");
  CHECK(scene.objects.empty());
  for (const char* id : {"1", "2"}) {
    const std::string loss = fmt::format("object {} is a point with no class", id);
    CHECK(shop.messages().find(loss) != std::string::npos);
  }
}

TEST_CASE("all that a scene cannot hold is named, and the rest is kept") {
  Workshop shop;
  const std::string plain = tile_layer("1,1");
  const scene::Scene scene = scene_from(
      shop,
      "<properties><property name='music'/></properties>"
      "<objectgroup><object id='1'><ellipse/></object><object id='2' gid='2' name='Al'/>"
      "<object id='3' gid='2' x='40000'/></objectgroup><imagelayer name='sky'/>" +
          tile_layer("1,9", "opacity='0.5'") + tile_layer("1,1", "visible='0'"),
      "<tile id='0'><animation><frame tileid='1'/></animation></tile><tile id='7' type='wall'/>");
  CHECK(shop.messages() ==
        "dropped: the map has the property 'music', and a scene keeps only the plain properties of "
        "objects\n"
        "dropped: object 1 is a shape (ellipse), and a scene has no shapes\n"
        "dropped: object 3 is too far out or too large: a scene's fractions end at 32768\n"
        "dropped: layer 'sky' is an image layer, and a scene has only tile layers\n"
        "dropped: tile 0 of tileset 't' has an animation, and a scene's tiles are still\n"
        "dropped: layer 'l' has 1 cell outside the map, or with a tile that no tileset has\n"
        "dropped: layer 'l' has its place above objects, and a scene draws its objects last\n"
        "dropped: layer 'l' has an opacity, and a scene's layers have none\n"
        "dropped: layer 'l' is hidden, and a scene has no hidden layers\n"
        "left behind: what tileset 't' says of 1 unused tile\n");
  CHECK(scene.objects.size() == 1);
  CHECK(scene.objects.at(0).name == "Al");
  CHECK(scene.layers.size() == 1);

  Workshop other;
  const scene::Scene crowded = scene_from(other, plain + plain + plain + plain + plain);
  CHECK(other.messages() == "dropped: layer 'l' is a fifth tile layer, and a scene has 4\n");
  CHECK(crowded.layers.at(3).index == 3);
  CHECK(crowded.layers.at(3).map.path == "data/levels/m-l-4.stm");
}

}  // namespace edkit::bridge::test

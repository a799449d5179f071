#include <doctest/doctest.h>

#include "failure.hpp"
#include "folder.hpp"

namespace edkit::tiled::test {
namespace {

using image::Rect;

const map::Tile& tile_in_cell(const map::Map& map, std::size_t cell) {
  const auto cells = std::get<map::TileLayer>(map.layers.at(0).content).cells->read_all();
  return map.tiles.at(cells.at(cell).tile());
}

std::string sheet_with(std::string_view attributes, std::string_view children = "") {
  return fmt::format("<tileset firstgid='1' {}><image source='t.png'/>{}</tileset>", attributes,
                     children);
}

}  // namespace

TEST_CASE("the canvas is the grid, with a margin for the offsets of tile layers") {
  const auto canvas = [](std::string_view attributes, std::string_view body = "") {
    return *Folder{}.draw(tmx(body, attributes)).canvas;
  };
  const std::string moved = csv_layer("0,0,0,0", "offsetx='0.5' offsety='-1.2'");
  CHECK(canvas("", "<group offsetx='2'>" + moved + "</group>") == Rect{0, -2, 19, 18});
  CHECK(canvas("", "<objectgroup offsetx='0.5' offsety='-1.2'/>") == Rect{0, 0, 16, 16});
  CHECK(canvas("orientation='isometric'") == Rect{0, 0, 16, 16});
  CHECK(canvas("orientation='staggered'") == Rect{0, 0, 20, 12});
  CHECK(canvas("orientation='hexagonal' hexsidelength='3' staggeraxis='x'") == Rect{0, 0, 12, 20});
  CHECK(canvas("infinite='1'") == Rect{0, 0, 8, 8});
}

TEST_CASE("a single staggered line keeps its shift, and gets no room for it") {
  for (const char* axis : {"x", "y"}) {
    const map::Map map = Folder{}.draw(fmt::format(
        "<map orientation='staggered' staggeraxis='{}' staggerindex='even' width='1' height='1' "
        "tilewidth='16' tileheight='8'/>",
        axis));
    CHECK(*map.canvas == Rect{0, 0, 16, 8});
  }
}

TEST_CASE("an infinite isometric map reaches as far as the diamonds of its blocks") {
  const map::Map map = Folder{}.draw(tmx(std::string{plain_tileset} +
                                             "<layer><data encoding='csv'>"
                                             "<chunk x='-1' y='16' width='1' height='1'>1</chunk>"
                                             "</data></layer>",
                                         "infinite='1' orientation='isometric'"));
  // Columns -16 to -1 and rows 16 to 31. A box is at (x - y + 1) * 4, (x + y) * 4.
  CHECK(*map.canvas == Rect{-184, 0, 128, 128});
}

TEST_CASE("a sheet is cut by its real size, with the margin taken off once") {
  Folder folder;
  const map::Map map = folder.draw(
      tmx(sheet_with("tilewidth='6' tileheight='6' margin='2' spacing='2' columns='99'") +
          csv_layer("4,5,9,9")));
  CHECK(tile_in_cell(map, 0).source == Rect{26, 2, 6, 6});
  CHECK(tile_in_cell(map, 1).source == Rect{2, 10, 6, 6});
  CHECK(folder.diagnostics.all().at(0).message ==
        "layer '' has 2 cells with a tile that no tileset has, left empty; the first is gid 9 at "
        "column 0, row 1");
}

TEST_CASE("a tile may be part of an image, scaled to the grid") {
  const map::Map map = Folder{}.draw(
      tmx("<tileset firstgid='1' tilerendersize='grid' fillmode='preserve-aspect-fit'>"
          "<tile id='7' x='3' width='4' height='2'><image source='t.png'/></tile></tileset>" +
          csv_layer("8,0,0,0")));
  image::Image expected{{8, 8}};
  expected.fill({0, 2, 8, 4}, {1, 2, 3, 255});
  CHECK(*tile_in_cell(map, 0).sheet == expected);
}

TEST_CASE("a tile keeps its frames and its attributes") {
  const map::Map map = Folder{}.draw(tmx(
      sheet_with("tilewidth='8' tileheight='8'",
                 "<tile id='0'><properties><property name='edkit:attributes' value='-1'/>"
                 "</properties><animation><frame tileid='5' duration='40'/></animation></tile>") +
      csv_layer("1,0,0,0")));
  const map::Tile& tile = tile_in_cell(map, 0);
  CHECK(tile.attributes == 0xFFFFFFFF);
  CHECK(tile.frames.at(0).milliseconds == 40);
  CHECK(map.tiles.at(tile.frames.at(0).tile).source == Rect{8, 8, 8, 8});
}

TEST_CASE("tile objects are sorted by y, and shapes and hidden objects draw nothing") {
  const map::Map map = Folder{}.draw(tmx(std::string{plain_tileset} + R"(<objectgroup>
    <object gid="1" y="9" width="16" height="4"/><object gid="1" y="3"/>
    <object gid="1" visible="0"/><object width="5" height="5"/></objectgroup>)"));
  auto sprites = std::get<map::SpriteLayer>(map.layers.at(0).content).sprites;
  std::erase_if(sprites, [](const map::Sprite& sprite) { return sprite.cell.empty(); });
  REQUIRE(sprites.size() == 2);
  CHECK(sprites[0].position == map::Vector{0, 3});
  CHECK(sprites[1].pivot == map::Vector{0, 8});
  CHECK(sprites[1].scale == map::Vector{2, 0.5});
}

TEST_CASE("an object with an opacity of its own keeps its place in the order") {
  const map::Map map = Folder{}.draw(tmx(std::string{plain_tileset} + R"(<objectgroup>
    <object gid="1" y="3"/><object gid="1" y="2" opacity="0.5"/><object gid="1" y="1"/>
    </objectgroup>)"));
  std::vector<std::pair<double, double>> opacity_and_y;
  for (const map::Layer& run : std::get<map::Group>(map.layers.at(0).content).layers) {
    for (const map::Sprite& sprite : std::get<map::SpriteLayer>(run.content).sprites) {
      opacity_and_y.emplace_back(run.opacity, sprite.position.y);
    }
  }
  CHECK(opacity_and_y == decltype(opacity_and_y){{1, 1}, {0.5, 2}, {1, 3}});
}

TEST_CASE("a missing sheet is an error even if no tile of it is used, unless that is allowed") {
  const std::string text = tmx(
      "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='gone.png'/></tileset>");
  for (const bool allowed : {false, true}) {
    Folder folder;
    folder.draw(text, {.allow_missing = allowed});
    CHECK(folder.faults() == std::vector<std::string>{"2:67 missing-file"});
    CHECK(folder.diagnostics.has_errors() != allowed);
  }
}

TEST_CASE("a map that would be drawn without end is refused") {
  const auto refusal = [](const std::string& text) {
    return edkit::test::failure_of([&] { Folder{}.draw(text); }).id;
  };
  CHECK(refusal("<map width='99999' height='1' tilewidth='99999' tileheight='1'/>") == "limit");
}

}  // namespace edkit::tiled::test

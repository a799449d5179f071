#include <doctest/doctest.h>

#include "edkit/tiled/paths.hpp"
#include "failure.hpp"
#include "folder.hpp"

namespace edkit::tiled::test {
namespace {

using edkit::test::failure_of;
using Faults = std::vector<std::string>;

std::vector<Gid> gids_of(const Document& document) {
  const Cells& cells = *document.layers.at(0).cells;
  return {cells.at({0, 0}), cells.at({1, 0}), cells.at({0, 1}), cells.at({1, 1})};
}

std::string layer_with(std::string_view data) {
  return tmx(fmt::format("<layer width='2' height='2'>\n<data {}</data></layer>", data));
}

std::string json_map(std::string_view layer) {
  return fmt::format(R"({{"width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "layers": [
{{"type": "tilelayer", "width": 2, "height": 2, {}}}]}})",
                     layer);
}

}  // namespace

TEST_CASE("every encoding gives the same cells") {
  for (const std::string& text : {
           layer_with("encoding='csv'>\r\n1,0,\r\n2147483650, 255\r\n"),
           layer_with("encoding='csv'><![CDATA[1,0,]]>&#10;2147483650,255"),
           layer_with("><tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='255'/>"),
           layer_with("encoding='base64'>\n  AQAAAAAAAAACAACA/wAAAA==\n"),
           layer_with("encoding='base64' compression='zlib'>eJxjZIAAJgaGhv9AGgAGrAGD"),
           layer_with(
               "encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkgAAmBoaG/0AaANprFW8QAAAA"),
           layer_with("encoding='base64' compression='zstd'>KLUv/SAQgQAAAQAAAAAAAAACAACA/wAAAA=="),
           json_map(R"("data": [1, 0, 2147483650, 255])"),
           json_map(R"("data": [1.0, 0.0, 2.14748365e+9, 255.0])"),
           json_map(R"("data": [1, 0, -2147483646, 255])"),
           layer_with("encoding='csv'>1.0,0.0,2147483650.0,255.0"),
           layer_with("encoding='base64' compression='gzip'>eJxjZIAAJgaGhv9AGgAGrAGD"),
           layer_with(
               "encoding='base64' compression='zlib'>H4sIAAAAAAACA2NkgAAmBoaG/0AaANprFW8QAAAA"),
           json_map(
               R"("data": "AQAAAAAAAAACAACA/wAAAA==", "encoding": "base64", "compression": "")"),
           json_map(R"("data": "AQAAAAAAAAACAACA\/wAAAA==", "encoding": "base64")"),
       }) {
    CAPTURE(text);
    Folder folder;
    CHECK(gids_of(folder.read(text)) == std::vector<Gid>{1, 0, flip_horizontal | 2, 255});
    CHECK(folder.faults().empty());
  }
}

TEST_CASE("bad cells are reported where they stand") {
  const auto fault = [](const std::string& text) {
    Folder folder;
    folder.read(text);
    return folder.faults().at(0) + ": " + folder.diagnostics.all()[0].message;
  };
  CHECK(fault(layer_with("encoding='csv'>1,2,\n3,x4")) ==
        "4:3 tiled-data: expected a number from 0 to 4294967295 in the cells, found 'x4'");
  CHECK(fault(layer_with("encoding='csv'>1,2.5,3,4")).ends_with("found '2.5'"));
  CHECK(fault(layer_with("encoding='csv'>1,-1,3,4")).ends_with("found '-1'"));
  CHECK(fault(layer_with("encoding='csv'>1,2\n3,4")) ==
        "4:1 tiled-data: expected a comma in the cells, found '3'");
  CHECK(fault(json_map("\"data\": [1,2,3]")) ==
        "2:56 tiled-data: the data holds 3 cells, but its width and height make 4 cells");
  CHECK(fault(layer_with(
            "encoding='base64' compression='zlib'>eJztwQENAAAAwqD3T20ON6AAAAAAAAAAAADg3gAnDwAB")) ==
        "3:2 tiled-data: the data holds more cells, but its width and height make 4 cells");
  CHECK(fault(layer_with("encoding='base64' compression='zstd'>AAAA")) ==
        "3:2 tiled-data: the cells are not valid zstd data");
}

TEST_CASE("one run reports every bad value and every missing file") {
  Folder folder;
  folder.read(
      tmx("<tileset firstgid='1' source='gone.tsx'/>\n"
          "<objectgroup opacity='half' tintcolor='red'>\n"
          "<object template='gone.tx'/><object template='gone.tx' x='1e9'/></objectgroup>",
          "renderorder='right-dwon'"));
  CHECK(folder.faults() == Faults{"1:69 tiled-value", "2:31 missing-file", "3:23 tiled-value",
                                  "3:40 tiled-value", "4:19 missing-file", "4:59 limit"});
  CHECK(folder.diagnostics.all()[0].message.ends_with("did you mean 'right-down'?"));
}

TEST_CASE("a file that is no map is refused at its fault") {
  const auto fault = [](const std::string& text) {
    const Diagnostic found = failure_of([&] { Folder{}.read(text); });
    return fmt::format("{}:{} {}", found.location.line, found.location.column, found.id);
  };
  CHECK(fault("<map>\n <layer></map>") == "2:11 tiled-syntax");
  CHECK(fault("{\"width\": 1,\n \"height\" 2}") == "2:11 tiled-syntax");
  CHECK(fault("{\"data\": [1, 2,\n3], ?}") == "2:5 tiled-syntax");
  CHECK(fault("\n<tileset/>") == "2:2 tiled-syntax");
  CHECK(fault("{\"a\": " + std::string(200, '[')) == "1:106 limit");
  CHECK(fault(tmx("<layer width='65535' height='65535'><data>0</data></layer>")) == "2:38 limit");
}

TEST_CASE("an infinite map reaches to the blocks of 16 that hold a tile") {
  Folder folder;
  const Document document = folder.read(tmx(
      "<layer><data encoding='csv'><chunk x='-2' y='15' width='3' height='2'>0,5,0,0,0,6</chunk>"
      "<chunk x='999' y='0' width='1' height='1'>0</chunk></data></layer>",
      "infinite='1'"));
  CHECK(document.cell_bounds() == image::Rect{-16, 0, 32, 32});
  CHECK(document.layers[0].cells->at({-1, 15}) == 5);
  CHECK(document.layers[0].cells->at({0, 16}) == 6);
  CHECK(document.layers[0].cells->stored() == 512);
}

TEST_CASE("an instance overrides its template, whose gid counts from its own tileset") {
  Folder folder;
  folder.disk.put("sets/s.tsx", "<tileset name='s'/>");
  folder.disk.put("sets/door.tj",
                  R"({"type": "template", "tileset": {"firstgid": 1, "source": "s.tsx"},
    "object": {"gid": 3, "type": "door", "width": 4, "height": 6, "rotation": 90, "properties": [
      {"name": "key", "value": "red"}, {"name": "open", "type": "bool", "value": false}]}})");
  const Document document =
      folder.read(tmx(std::string{plain_tileset} +
                      R"(<tileset firstgid="50" source="..\sets\s.tsx"/><objectgroup>
             <object template="../sets/door.tj" x="1" rotation="0">
               <properties><property name="key">two
lines</property></properties></object></objectgroup>)"));
  const Object& door = document.layers.at(0).objects.at(0);
  CHECK(folder.faults().empty());
  CHECK(door.tile == TileRef{1, 2});
  CHECK(door.class_name == "door");
  CHECK(door.size == map::Vector{4, 6});
  CHECK(door.rotation == 0);
  const Properties properties = door.all_properties();
  CHECK(properties.size() == 2);
  CHECK(find_property(properties, "key")->value == "two\nlines");
  CHECK(find_property(properties, "open")->value == "false");
}

TEST_CASE("a template or a tileset that names itself is an error, not a loop") {
  Folder folder;
  folder.disk.put("maps/a.tx", "<template><object template='a.tx'/></template>");
  folder.disk.put("maps/a.tsx", "<tileset source='a.tsx'/>");
  folder.read(
      tmx("<tileset firstgid='1' source='a.tsx'/>"
          "<objectgroup><object template='a.tx'/></objectgroup>"));
  CHECK(folder.faults() == Faults{"1:18 tiled-value", "1:29 tiled-value"});
}

TEST_CASE("a place in a file of another encoding counts characters") {
  const std::u16string text =
      u"<map tilewidth='8' tileheight='8' width='1' height='1'>\n<group name='é\U0001F987' "
      u"opacity='x'/></map>";
  std::string little = "\xFF\xFE";
  std::string big;
  for (const char16_t unit : text) {
    little += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
    big += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
  }
  for (const std::string& bytes : {little, big}) {
    Folder folder;
    CHECK(folder.read(bytes).layers.at(0).name == "é\U0001F987");
    CHECK(folder.faults() == Faults{"2:27 tiled-value"});
  }
  Folder folder;
  const Document latin1 = folder.read("<?xml version='1.0' encoding='ISO-8859-1'?>" +
                                      tmx("<group name='\xE9\xEA' opacity='x'/>"));
  CHECK(latin1.layers.at(0).name == "éê");
  CHECK(folder.faults() == Faults{"2:27 tiled-value"});
}

TEST_CASE("a reference is a path or a file URL") {
  CHECK(resolve("..\\a%20b.png", "maps/m.tmx").string() == "a%20b.png");
  CHECK(resolve("file:///art/a%20b%C3%A9%.png", "maps/m.tmx").string() == "/art/a bé%.png");
  CHECK(resolve("file://localhost/a.png", "maps/m.tmx").string() == "/a.png");
}

TEST_CASE("a document owns the text of its map") {
  Folder folder;
  const Document first = folder.read(tmx("<group name='first'/>"));
  CHECK(folder.read(tmx("<group name='second'/>")).layers.at(0).name == "second");
  CHECK(first.layers.at(0).element->find("name")->at.text() == "first");
}

TEST_CASE("a map can be read without opening the files that it names") {
  Folder folder;
  const Document document =
      folder.read(tmx("<tileset firstgid='1' source='gone.tsx'/>"), {.follow_references = false});
  CHECK(folder.faults().empty());
  CHECK(document.tilesets.at(0).unread);
  CHECK(document.tilesets.at(0).file == "maps/gone.tsx");
}

}  // namespace edkit::tiled::test

// 59 numbered examples whose results were traced from the real editor's source.

#include <doctest/doctest.h>

#include <algorithm>
#include <string>

#include "editor/fixture.hpp"
#include "edkit/superzz/world/appearance.hpp"
#include "edkit/superzz/world/board.hpp"

namespace edkit::editor::test {
namespace {

void verify_color(int current, int flag, int result) {
  verify(fmt::format("ED1 1 / ED 0,3,{}", flag), fmt::format("brush: {{color: {}}}", current), "F1",
         fmt::format("main: {{color: {0}}}, brush: {{color: {0}}}", result));
}

/// Types a number into a form's only item.
void verify_store(std::string_view which, std::string_view digits, std::string_view expect,
                  std::string_view given = "") {
  std::string keys = "Ctrl+U";
  for (const char digit : digits) keys += {' ', digit};
  verify_editor(0xB6, fmt::format(R"(ED 'H',0 / ED2 'N',"n",{},0,999)", which), keys + " Esc",
                expect, given);
}

void verify_calculation(int parameter, std::string_view calculation, std::string_view expect,
                        std::string_view given = "") {
  verify_editor(parameter, fmt::format("ED '=',\"{}\"", calculation), "", expect, given);
}

void verify_reveal(std::string_view entries, std::string_view expect) {
  verify(fmt::format("ED1 1 / ED 0,LIST,$C000 / LIST {} / ED 0", entries),
         "under: {kind: 6, color: 0x02}, main: {kind: 3, color: 0x0E, param: 9}", "F1", expect);
}

std::string heading_and_items(int count) {
  return R"(ED 1,"Head")" + repeated(R"( / ED 'A',"Item",3,0)", count);
}

constexpr std::string_view three_in_a = "registers: {A: 3}";
constexpr std::string_view bat_form = R"(ED 'H',"Bat" / ED2 'N',"~Range: ",$0030,0,15)";
constexpr std::string_view new_stat_item = "ED1 1 / ED 0,9,$0B0F / ED0 9 / ED 1,$0441 / ED 0";
constexpr std::string_view bats =
    R"(ED1 1 / ED 0,BATS,$860B / ED1 2 / ED 0,AGAIN,$8000 / )"
    R"(BATS ED '=',"K" / ED '@',"BATS",2 / ED 'P',$FFFF,$4B05 / ED 0 / )"
    R"(AGAIN ED '@',"bats=X",7 / ED 'C' / ED 0 / ED0 11 / ED 1,$0024 / ED 0)";
constexpr std::string_view escaped_mark = R"(ED ';',"`A,`b mark")";

}  // namespace

TEST_CASE("examples 1 to 9: colour modes") {
  verify_color(0x1E, 0x0043, 0x1E);
  verify_color(0x1E, 0x0143, 0x13);
  verify_color(0x1E, 0x0243, 0x4E);
  verify_color(0x1E, 0x0343, 0x43);
  verify_color(0x0C, 0x040F, 0x4F);
  verify_color(0x4F, 0x040F, 0x4F);
  verify_color(0x0F, 0x040F, 0x7F);
  verify_color(0x1A, 0x0508, 0x2A);
  verify_color(0x09, 0x05FF, 0x99);
}

TEST_CASE("examples 10 and 11: reading a field") {
  verify_editor(0xB6, "ED5 A,2,$0034 / ED5 B,2,$8034", "", "registers: {A: 11, B: 4}");
  verify_editor(0xB6, "ED5 A,2,$80F0", "", "registers: {A: 0xFF49}");
}

TEST_CASE("examples 12 to 14: a form stores a field") {
  verify_store("$0034", "5", "main: {param: 0x56}");
  verify_store("$0030", "20", "main: {param: 0xB4}");
  verify_store("$8010", "0", "main: {param: 0xB7}");
}

TEST_CASE("example 15: a mask") {
  verify_editor(0xB6, "ED 'H',0 / ED 'M',$0023", "Esc", "main: {param: 0x86}");
  verify_editor(0xB6, "ED 'H',0 / ED 'M',$8023", "Esc", "main: {param: 0xBE}");
}

TEST_CASE("example 16: an inverse check box") {
  constexpr std::string_view form = R"(ED 'H',0 / ED2 'B',"x",$8007)";
  verify_editor(0xB6, form, "", "screen: '[ ] x'");
  verify_editor(0xB6, form, "Space Esc", "main: {param: 0x36}");
}

TEST_CASE("examples 17 and 18: a form stores to a stat and a register") {
  verify_store("$1174", "171", "stats: {1: {misc1: 0x1AB4}}");
  verify_store("$7030", "1", "registers: {A: 0x5671}", "registers: {A: 0x12345678}");
}

TEST_CASE("examples 19 and 20: conditions") {
  verify_editor(0xB6, R"(ED 'H',0 / ED '/',$0010,$0004 / ED 'H',"Then")", "", "screen: Then");
  verify_editor(0xB6, R"(ED 'H',0 / ED '/',$0070,$7FFF / ED 'H',"Then")", "",
                "showing: form, screen: {text: Then, absent: true}");
}

TEST_CASE("examples 21 to 24: transfers") {
  verify_editor(0xB6, "ED5 A,1,$0034", "", "main: {param: 3}, registers: {A: 3}", three_in_a);
  verify_editor(0xB6, "ED5 A,3,$0034", "", "main: {param: 3}, registers: {A: 11}", three_in_a);
  verify_editor(0xB6, "ED5 A,7,$11F0", "", "stats: {1: {misc1: 0x1237}}, registers: {A: 0x1237}",
                three_in_a);
  verify_editor(0xB6, "ED5 A,1,$8070", "", "main: {param: 0xB6}, registers: {A: 3}", three_in_a);
}

TEST_CASE("examples 25 and 26: setting a register") {
  verify_editor(0xB6, "ED3 $B6,1,5,2,$B6,9", "", "registers: {A: 9}", three_in_a);
  verify_editor(0xB6, "ED3 5,2", "", "registers: {A: 3}", three_in_a);
  verify_editor(0xB6, "ED4 B,-1", "", "registers: {B: 65535}");
}

TEST_CASE("examples 27 to 36: calculations") {
  verify_calculation(7, "3+P", "main: {param: 10}");
  // A picker holds the run, before its result goes to the brush.
  verify_editor(7, R"(ED '=',"K-MP" / ED 'C')", "", "brush: {kind: 7, param: 0}, run: {param: 0}");
  verify_editor(7, R"(ED '=',"9.M" / ED 'C')", "", "brush: {param: 9}, run: {param: 7}");
  verify_calculation(7, "12+P", "main: {param: 9}");
  verify_calculation(0xC1, "1<P", "main: {param: 0x82}");
  verify_calculation(0, "ab-C", "registers: {C: -7}", "registers: {A: 10, B: 3}");
  verify_calculation(0, "a1>A", "registers: {A: -4}", "registers: {A: -7}");
  verify_calculation(6, "1&?5.P", "main: {param: 6}");
  verify_calculation(7, "1&?5.P", "main: {param: 5}");
  verify_calculation(0, "x3-X", "cursor: [2, 0]", "cursor: [2, 0]");
  verify_editor(0, R"(ED '=',"4.SsP" / ED 'C')", "", "run: {param: 4, stat: 1}");
}

TEST_CASE("example 37: a floor goes underneath") {
  verify("ED1 1 / ED 0,3,0 / ED0 3,9", "main: {kind: 6, color: 2}, brush: {color: 0x0E}", "F1",
         "under: {kind: 6, color: 2, param: 0, stat: 0}, "
         "main: {kind: 3, color: 0x0E, param: 9, stat: 0}");
}

TEST_CASE("examples 38 and 39: a new stat") {
  verify(new_stat_item, "stats: {2: {}}", "F1",
         "stats: {3: {speed: 4, records: 1}}, main: {kind: 9, color: 0x0F, param: 0x41, stat: 3}");
  verify(new_stat_item, "stats: {2: {}}, main: {kind: 1, color: 0x1F, stat: 1}", "F1",
         "stats: {3: {records: 0}}, main: {kind: 1, color: 0x1F, param: 0x41, stat: 1}");
}

TEST_CASE("examples 40 and 41: a named stat") {
  verify(
      bats, "", "F1",
      "stats: {2: {name: BATS, speed: 2}}, main: &bat {kind: 11, color: 5, param: 0x24, stat: 2},"
      "brush: *bat");
  verify(bats, "", "F1 F2", "run: {stat: 2}, stat_count: 2, stats: {2: {speed: 2}}");
}

TEST_CASE("examples 42 to 44: the layout of menus") {
  const auto verify_menu = [](const std::string& entries, std::string_view screen) {
    verify("ED1 1 / " + entries + " / ED 2", "", "F1", fmt::format("screen: [{}]", screen));
  };
  verify_menu(heading_and_items(19),
              "{text: Head, at: [27, 2]}, {text: ' A  Item', at: [27, 3], color: 0x70}, "
              "{text: Item, at: [31, 21]}, {text: ┐, at: [55, 1]}");
  verify_menu(heading_and_items(20), "{text: Head, at: [42, 2]}, {text: '│      ', at: [10, 3]}");
  verify_menu(heading_and_items(12) + " / " + heading_and_items(8),
              "{text: Head, at: [12, 2]}, {text: Head, at: [42, 2]}, {text: Item, at: [46, 3]}, "
              "{text: Item, at: [46, 10]}, {text: Item, at: [46, 11], absent: true}");
}

TEST_CASE("examples 45 and 46: a form") {
  verify_editor(0xB6, bat_form, "",
                "screen: [{text: Bat, at: [0, 1]}, {text: 'Range: ', at: [1, 2], color: 0x0A}, "
                "{text: ' 6', at: [8, 2]}, {text: <Done>, at: [1, 4]}]");
  verify_editor(0xB6, bat_form, "1 Esc", "main: {param: 0xBF}");
}

TEST_CASE("example 47: an item after the end of its form") {
  constexpr std::string_view lines = R"(ED 'H',"x" / ED 'E' / ED2 'B',"y",0)";
  verify_editor(0, lines, "", "screen: {text: <Done>, at: [1, 3]}");
  const Diagnostic stop =
      stop_of(fmt::format("ED0 3 / {}", lines), "Return Return", "main: {kind: 3, stat: 1}");
  CHECK(stop.id == "improper-instruction");
  CHECK(stop.location.line == 4);
}

TEST_CASE("examples 48 and 49: escapes") {
  verify_editor(0, escaped_mark, "", "mark_count: 1, tiles: [{at: [4, 7], marked: true}]",
                "cursor: [1, 7], registers: {A: 4}");
  verify_editor(0, escaped_mark, "", "mark_count: 0, showing: board", "registers: {A: -1}");
}

TEST_CASE("examples 50 and 51: ranges") {
  verify(
      R"(ED1 1 / ED 0,GO,$8000 / GO ED ':',"%/b place <0E>Wall" / ED ':',"[<0E>Wall<00>] count")",
      "board: {width: 4, height: 3}", "F1",
      "message: '10/12 (83.3%)', tiles: [{at: [1, 1], main: {kind: 0}}]");
  verify_editor(0, R"(ED ':',"-3,+1")", "", "cursor: [1, 6]", "cursor: [2, 5]");
}

TEST_CASE("examples 52 to 56: revealing lists") {
  verify_reveal("ED $0001,$0023", "screen: {text: '#', at: [0, 0], color: 0x02}");
  verify_reveal("ED $0103,$0023", "screen: {text: '#', at: [0, 0], color: 0x0E}");
  verify_reveal("ED $E001,$7701", "screen: {text: ○, at: [0, 0], color: 0x79}");
  verify_reveal("ED $D106,$0000 / ED $2001,$0C2A",
                "screen: [{text: ○, at: [0, 0], color: 0x0E}, {text: '*', at: [1, 0], color: 12}]");
  verify_reveal("ED $2000,$0C2A / ED $2001,$0C2A",
                "showing: reveal, screen: {text: '*', absent: true}");
}

TEST_CASE("example 57: a board lump") {
  using namespace world;
  const Bytes lump{0, 6, 0, 0,    0, 1, 0, 1,    0,    1,    1, 0, 0x0F,
                   1, 0, 2, 0x41, 5, 3, 2, 0x42, 0x0E, 0x1F, 2, 6};
  Bytes file;
  append_lump(file, "0001.BRD", lump);
  Board board = read_board(LumpFile{"game.sz0", file}, 1);
  Layers tiles{{2, 1}};
  tiles.at(Layer::main, {0, 0}) = {5, 0x0E, 0, 0};
  tiles.at(Layer::main, {1, 0}) = {1, 0x1F, 0, 1};
  CHECK(board.tiles.size() == tiles.size());
  CHECK(std::ranges::equal(board.tiles.all(), tiles.all()));
  CHECK(board.stats == std::vector{Stat{.speed = 1, .records = {{.x = 1, .y = 0, .flags = 2}}}});
}

TEST_CASE("examples 58 and 59: appearance") {
  using namespace world;
  Elements elements;
  elements.appearance_map[21] = 'L';
  elements.appearance_map[35] = 'P';
  elements.by_kind[1] = {"Line", 0x48, 0x92};
  elements.by_kind[2] = {"Other", 0x40};
  elements.by_kind[3] = {"Bits", 0x2A, 0x20};
  Board board{Layers{{3, 3}}};
  board.tiles.at(Layer::main, {0, 1}).kind = 1;
  board.tiles.at(Layer::main, {1, 1}).kind = 2;
  board.tiles.at(Layer::main, {2, 2}) = {3, 0, 0x0D};
  CHECK(look_at(board, {0, 1}, elements).character == 'L');
  CHECK(look_at(board, {2, 2}, elements).character == 'P');
}

}  // namespace edkit::editor::test

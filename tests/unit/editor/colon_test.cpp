#include <doctest/doctest.h>

#include "editor/fixture.hpp"
#include "edkit/base/text.hpp"

namespace edkit::editor::test {
namespace {

/// Runs commands, separated by semicolons, on a board of 4 x 3 with the cursor at 1, 1.
void verify_commands(std::string_view commands, std::string_view given, std::string_view expect,
                     std::string_view defect = "") {
  std::string lines = "ED1 1 / ED 0,GO,$8000 / GO ED 1,0";
  for (const std::string_view command : split(commands, ';')) {
    lines += fmt::format(R"( / ED ';',"{}")", command);
  }
  verify(lines, fmt::format("board: {{width: 4, height: 3}}, cursor: [1, 1], {}", given), "F1",
         expect, defect);
}

/// `rows` has a # for each position of the range.
void verify_range(std::string_view range, std::string_view rows, std::string_view given = "") {
  std::string claims;
  int y = 0;
  for (const std::string_view row : split(rows, '|')) {
    claims += fmt::format("{{text: '{}', at: [0, {}]}}, ", row, y++);
  }
  verify_commands(fmt::format("%mod mp=46;{} mod mp=35", range), given,
                  fmt::format("showing: board, screen: [{}]", claims));
}

constexpr std::string_view some_tiles =
    "stats: {2: {}}, tiles: [{at: [0, 0], main: {kind: 1, color: 2, stat: 2}, marked: true}, "
    "{at: [1, 0], main: {kind: 1, color: 3}, under: {kind: 1, color: 2}}, "
    "{at: [2, 0], under: {kind: 1, color: 2, stat: 1}}]";

}  // namespace

TEST_CASE("prefixes and points choose positions") {
  verify_range("", "....|.#..|....");
  verify_range(".", "....|.#..|....");
  verify_range("%", "####|####|####");
  verify_range("3,2:2,", "....|..##|..##");
  verify_range("-,-:+,", "###.|###.|....");
  verify_range("~&2,2:65535,65535", "....|....|..##");
  verify_range("~&9,9", "....|....|....");
  verify_range("&", "#...|....|....", some_tiles);
  verify_range("~&0,0:1,1", ".#..|##..|....", some_tiles);
}

TEST_CASE("filters thin a range out") {
  verify_range("[wall]", "###.|....|....", some_tiles);
  verify_range("[<02>Wall]", "#.#.|....|....", some_tiles);
  verify_range("[=Wall]~[_Wall]", "#...|....|....", some_tiles);
  verify_range("[Wall<2E>]", "##..|....|....", some_tiles);
  verify_range("/s", "#.#.|....|....", some_tiles);
  verify_range("/s1", "..#.|....|....", some_tiles);
  verify_range("%&~+1+2", "....|....|.#..", some_tiles);
  verify_range("%~-3+0", "#...|#...|#...");
  verify_range("~/b", "....|.##.|....");
  verify_range("1,0:9,9/b", ".###|.#..|.#..");
  verify_range("/m1,-1,2,1", ".#.#|#.#.|.#.#");
  verify_range("/q", "....|....|....");
  verify_range("/r5,5", "####|####|####");
  verify_range("/r5,0", "....|....|....");
  verify_range("xmg;/x", "#...|....|....", some_tiles);
}

TEST_CASE("a seed repeats the random choice") {
  verify_commands("reseed 7;/r toggle;reseed 7;/r toggle", "", "mark_count: 0");
  // With twelve tries at even odds each time, some position is all but sure to differ.
  verify_commands("reseed 7;/r toggle;reseed 8;/r toggle;& write Wall<58>", "", "screen: X");
}

TEST_CASE("positions are visited from the first corner to the second") {
  constexpr std::string_view wall = "tiles: [{at: [0, 0], main: {kind: 1}}]";
  verify_commands("0,0:3,0[Wall]+1+0 write Wall;[Wall] count", wall, "message: '4/12 (33.3%)'");
  verify_commands("3,0:0,0[Wall]+1+0 write Wall;[Wall] count", wall, "message: '2/12 (16.7%)'");
}

TEST_CASE("some filters change the tile being placed") {
  constexpr std::string_view given = "main: {kind: 5, color: 7, param: 8}, brush: {kind: 9}";
  verify_commands("./C write <01>Wall", given, "main: {kind: 1, color: 7, param: 0}");
  verify_commands("./T~-1-1 write Wall", given, "tiles: [{at: [0, 0], main: {kind: 5, param: 8}}]");
  verify_commands("./Q write Wall", given, "main: {kind: 9}");
}

TEST_CASE("commands that put tiles down") {
  constexpr std::string_view floor = "main: {kind: 6}, brush: {kind: 9, color: 4}";
  verify_commands("place", floor, "main: {kind: 9}, under: {kind: 6}");
  verify_commands("w <0E>Wall<07>", floor,
                  "main: {kind: 1, color: 14, param: 7}, under: {kind: 0}");
  verify_commands("wu", floor, "main: {kind: 6}, under: {kind: 9}");
  verify_commands("fp", floor, "main: {kind: 6}, under: {kind: 0}");
  verify_commands("fp Floor", "", "main: {kind: 6}");
  verify_commands("fp Floor", "main: {kind: 1}", "main: {kind: 1}, under: {kind: 6}");
  verify_commands("fp Floor", "under: {kind: 1}", "main: {kind: 0}, under: {kind: 1}");
  verify_commands("c;oc 1f", floor, "main: {color: 4}, overlay: {color: 0x1F}");
  verify_commands("op", "overlay_brush: {kind: 128, stat: 1}",
                  "overlay: {kind: 128}, stats: {1: {records: 1}}");
  verify_commands("mod umc+$11 mk^3 op", "main: {kind: 6}, overlay_brush: {param: 8}",
                  "main: {kind: 5, color: 17}, under: {color: 17}, overlay: {param: 8}");
}

TEST_CASE("a record goes with a tile that is deleted or cropped") {
  constexpr std::string_view both =
      "stats: {2: {}}, main: {kind: 1, stat: 1}, record: {delay: 5}, under: {kind: 6, stat: 2}, "
      "overlay: {stat: 2}";
  verify_commands("d", both, "main: {kind: 6}, record: {delay: 0}, stats: {1: {records: 0}}");
  verify_commands("dx", both, "main: {kind: 0}, stats: {2: {records: 1}}");
  verify_commands(
      "m;1,1:3,2 crop", both,
      "board: {width: 3, height: 2}, cursor: [0, 0], record: {delay: 5}, mark_count: 0");
  verify_commands("2,0:3,0 crop", both, "cursor: [0, 0], stats: {1: {records: 0}}");
}

TEST_CASE("flips, exchanges and overlay deletions lose some records, as in the editor") {
  constexpr std::string_view main = "main: {kind: 1, stat: 1}, record: {delay: 5}";
  constexpr std::string_view kept = "stats: {1: {records: 1}}";
  verify_commands("hflip", main, "tiles: [{at: [2, 1], record: {delay: 5}}]");
  verify_commands("xl;dx", main, "stats: {1: {records: 0}}");
  verify_commands("hflip;hflip;d", main, kept, "lost-record");
  verify_commands("1,1:1,2 vflip;1,2 d", main, kept, "lost-record");
  verify_commands("xl;d", "under: {kind: 1, stat: 1}", kept, "lost-record");
  verify_commands("od", "overlay: {stat: 1}", kept, "lost-record");
}

TEST_CASE("a cut string is cut for every instruction that has it") {
  verify_editor(0, R"(ED ':',"[Wall] mark" / ED ';',"[Wall] mark")", "", "showing: message", "",
                "cut-string");
  verify_editor(0, R"(ED ':',"color 4F" / ED 'H',"color 4F")", "",
                "screen: [color, {text: 4F, absent: true}]", "", "cut-string");
}

TEST_CASE("a count includes the positions that are off the board") {
  verify_commands("0,0:9,9 count", "", "message: '100/100 (100.0%)'");
  verify_commands("~&0,0:9,9 count", "", "message: '12/100 (12.0%)'");
}

TEST_CASE("marks, board info and the status line") {
  verify_commands("%m;u;0,0:1,1 t", "", "mark_count: 9, marked: true");
  verify_commands("0,0 m;&~+1+1 mo", "", "mark_count: 1, marked: true");
  verify_commands("bi s3 u40 =01P +O -1", "", "board: {screen: 3, user_data: 40, flags: 0x51}");
  verify_commands("status;debug", "", "status_line: false");
  verify_commands("9,9", "", "cursor: [9, 9]", "cursor-off-board");
}

TEST_CASE("a faulty command shows a message, and a restricted one does nothing") {
  for (const char* command : {"1 mark", "paint", "/b crop", "[Gold] m", "p Gold", "% bi s1"}) {
    verify_commands(command, "", "showing: message, mark_count: 0");
  }
  verify(R"(ED1 1 / ED 0,GO,$8000 / GO ED ':',"paint" / ED4 A,1)", "", "F1 Esc",
         "registers: {A: 1}");
  verify_commands("board 2;export out;import in", "", "showing: board, message: null");
}

TEST_CASE("an escaped command has a limit to its length") {
  const auto with_escapes = [](int count) {
    return fmt::format(R"(ED ';',"debug ``{}")", repeated("`a", count));
  };
  constexpr std::string_view wide = "registers: {A: -1000000000}";
  verify_editor(0, with_escapes(9), "", "message: null", wide);
  verify_editor(0, with_escapes(10), "", "message: Too long escaped colon command", wide);
  verify_editor(0, R"(ED ';',"ma`?rk`")", "", "marked: true");
}

}  // namespace edkit::editor::test

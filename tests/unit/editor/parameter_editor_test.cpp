#include <doctest/doctest.h>

#include <initializer_list>
#include <utility>

#include "editor/fixture.hpp"

namespace edkit::editor::test {

TEST_CASE("ED5 writes and reads every target") {
  const std::initializer_list<std::pair<const char*, const char*>> targets{
      {"$05F0", "main: {param: 0xC5}"},
      {"$10F0", "stats: {1: {speed: 0xC5}}"},
      {"$11F0", "stats: {1: {misc1: 0x1C5}}"},
      {"$12F0", "stats: {1: {misc2: 0x1C5}}"},
      {"$13F0", "stats: {1: {misc3: 0x1C5}}"},
      {"$20F0", "record: {delay: 0xC5}"},
      {"$21F0", "record: {pointer: 0x1C5}"},
      {"$22F0", "record: {facing: 1, user: true, lock: true}"},
      {"$30F0", "board: {flags: 0x1C5}"},
      {"$31F0", "board: {user_data: 0x1C5}"},
      {"$32F0", "board: {screen: 0x1C5}"},
      {"$38F0", "board: {east: 0x1C5}"},
      {"$39F0", "board: {north: 0x1C5}"},
      {"$3AF0", "board: {west: 0x1C5}"},
      {"$3BF0", "board: {south: 0x1C5}"},
      {"$40F0", "overlay_brush: {kind: 0xC5}"},
      {"$41F0", "overlay_brush: {color: 0xC5}"},
      {"$42F0", "overlay_brush: {param: 0xC5}"},
      {"$43F0", "overlay_brush: {stat: 0xC5}"},
  };
  for (const auto& [which, written] : targets) {
    verify_editor(0, fmt::format("ED4 A,$1C5 / ED5 A,1,{0} / ED5 B,2,{0}-$F0+$16", which), "",
                  fmt::format("{}, registers: {{B: 3}}", written));
  }
  verify_editor(0, "ED4 A,7 / ED5 A,1,$71F0 / ED5 C,2,$70F0", "", "registers: {B: 0, C: 7}");
}

TEST_CASE("a target that is not there is left alone") {
  for (const char* lines : {"ED5 A,3,$50F0", "ED 'S',0 / ED5 A,3,$11F0", "ED 'S',2 / ED5 A,3,$10F0",
                            "ED ':',0 / ED5 A,3,$20F0"}) {
    verify_editor(0, lines, "",
                  "registers: {A: 9}, stats: {1: {misc1: 0x1234}}, record: {delay: 0}",
                  "registers: {A: 9}");
  }
}

TEST_CASE("'P' makes its tile from the brush and the run") {
  constexpr std::string_view step = R"(ED '=',"x1+X" / )";
  verify_editor(7, fmt::format(R"({}ED '=',"0.M" / ED 'P',5,$1300+$4E / ED 'C')", step), "",
                "main: {kind: 5, color: 0x4E, param: 7, stat: 1}, brush: {kind: 3, param: 0}");
  verify_editor(7, fmt::format("{}ED 'S',0 / ED 'P',$FFFF,$4800 / ED 'C'", step), "",
                "main: {kind: 3, stat: 0}, brush: {stat: 0}");
  verify_editor(7, fmt::format("{}ED 'P',5,$8000", step), "", "main: {kind: 5}, under: {kind: 0}",
                "tiles: [{at: [1, 0], main: {kind: 6}}]");
}

TEST_CASE("'P' can copy the remembered record, which follows writes") {
  constexpr std::string_view record = "record: {delay: 4, pointer: 9, lock: true, walking: true}";
  verify_editor(0, R"(ED4 A,6 / ED5 A,1,$2070 / ED ':',"+,+" / ED 'P',5,$2000)", "",
                "record: {delay: 6, pointer: 9, lock: true, walking: false}", record);
  verify_editor(0, R"(ED ':',"+,+" / ED 'P',5,0 / ED4 A,2 / ED5 A,5,$2070)", "",
                "record: {delay: 2, pointer: 0, lock: false}", record);
}

TEST_CASE("'@' finds a stat by name, or adds one") {
  verify_editor(0, R"(ED '@',"a=b",3 / ED '@',"A",4 / ED '@',"ab",5)", "",
                R"(stat_count: 3, stats: {2: {text: "@a=b\n", speed: 3}, 3: {name: ab}})");
  verify_editor(0, "ED '@',0,3 / ED '@',0,3", "", R"(stat_count: 3, stats: {3: {text: "@\n"}})");
  verify(R"(ED1 1 / ED 0,GO,$8000 / GO ED '@',"new",1 / ED4 A,1)", "stats: {255: {}}", "F1",
         "registers: {A: 0}");
}

TEST_CASE("'E', 'S', 'C' and 'V'") {
  verify_editor(0, "ED 'E'", "", "text_edit: 1");
  verify_editor(0, "ED 'S',9 / ED 'E'", "", "text_edit: 0");
  verify_editor(0, "ED 'S',9 / ED 'S',$FFFF / ED 'C'", "", "run: {stat: 1}");
  verify_editor(65, "ED 'C'", "Right Space", "main: {param: 66}");
  verify_editor(0, "ED 'V',$80,8,$B1", "",
                "overlay: {stat: 1}, tiles: [{at: [59, 24], overlay: {kind: 128, color: 8, param: "
                "177}}]",
                "overlay: {stat: 1}");
}

TEST_CASE("calculations wrap, and reach the brush and the cursor") {
  verify_editor(0, R"(ED '=',"aa*B a1+C")", "", "registers: {B: 1, C: -2147483648}",
                "registers: {A: 2147483647}");
  verify_editor(6, R"(ED '=',"3|A 2^B n!9.C")", "", "registers: {A: 7, B: 5, C: 0}");
  verify_editor(6, R"(ED '=',"Y1+X N l4+L t.k+H" / ED 'C')", "",
                "cursor: [7, 6], brush: {stat: 7, color: 4}, registers: {H: 7}");
}

TEST_CASE("the run stops where the editor would exit") {
  const auto stop_in = [](std::string_view line) {
    const Diagnostic stop =
        stop_of(fmt::format("ED1 1 / ED 0,GO,$8000 / GO ED 1,0 / {}", line), "F1");
    CHECK(stop.location.line == 4);
    return stop.id;
  };
  for (const char* line : {"ED 2,1,1,1,0", "ED '/',0,1", "ED 'M',0", "ED 'O',0", "ED 'Z'",
                           R"(ED2 'N',"n",0,0,1)", R"(ED2 'H',"h")"}) {
    CHECK(stop_in(line) == "improper-instruction");
  }
  CHECK(stop_in("ED '@',99,1") == "bad-string");
}

TEST_CASE("a run that asks for too much work is stopped") {
  const std::string lines =
      "ED1 1 / ED 0,GO,$8000 / GO ED 1,0" + repeated(R"( / ED ':',"%/q d")", 12);
  CHECK(stop_of(lines, "F1", "board: {width: 1024, height: 1024}").id == "limit");
}

TEST_CASE("a new board follows its header") {
  constexpr std::string_view old =
      "new_board: {board: {width: 9, height: 8, flags: 5, east: 2}, cursor: [8, 7], "
      "main: {kind: 1, stat: 2}, stats: {2: {name: old, speed: 3}}}";
  verify("ED1 65 / ED 2,0,0,0,1", "new_board: true", "",
         "board: {width: 80, height: 25}, stat_count: 1");
  verify("ED1 65 / ED 2,4,3,3,0 / ED 'P',5,0", old, "",
         "board: {width: 4, height: 3, flags: 5, east: 0}, cursor: [0, 0], main: {kind: 5}, "
         "stat_count: 3, stats: {2: {name: null, speed: 3, records: 0}}");
  verify("ED1 65 / ED 2,4,3,2,1", old, "",
         "board: {width: 9}, main: {kind: 0}, stats: {2: {name: old, records: 1}}");
  verify(
      "ED1 65 / ED 2,4,3,128,0", old, "",
      "message: The ED1 65 command is used improperly, board: {width: 9, flags: 0}, stat_count: 1");
  verify("ED1 65 / ED 2,4,3,1,0", "new_board: true, settings: {editor_auto: false}", "",
         "board: {width: 60}, showing: board");
  CHECK(stop_of("ED1 65 / ED 2,2000,2000,1,0", "", "new_board: true").id == "board-size");
}

TEST_CASE("what is given beside a new board is put on it") {
  verify("ED1 65 / ED 2,70,3,1,0 / ED 'P',5,$4307",
         "new_board: true, cursor: [69, 2], main: {kind: 1}, brush: {color: 2}, board: {east: 4}",
         "",
         "tiles: [{at: [0, 0], main: {kind: 5}}, {at: [69, 2], main: {kind: 1}}], "
         "brush: {kind: 5, color: 2}, board: {east: 4}");
  CHECK(stop_of("", "", "new_board: true, board: {width: 9}").id == "bad-scenario");
  CHECK(stop_of("ED1 65 / ED 2,9,9,1,0 / ED 'C'", "", "new_board: {new_board: true}").id ==
        "bad-scenario");
}

TEST_CASE("labels and the margin are state") {
  constexpr std::string_view lines = R"(ED1 33,"Dark" / ED1 38,"Lives" / ED1 64,60)";
  verify(lines, "", "",
         "labels: {flag0: User flag 0, flag1: Dark, misc1: null, misc2: Lives}, "
         "margin: 60");
  verify(lines, "settings: {editor_custom_labels: false}", "",
         "labels: {flag1: User flag 1, misc2: null}");
  verify("ED1 64,80", "", "", "margin: 0");
}

}  // namespace edkit::editor::test

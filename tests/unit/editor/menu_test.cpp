#include <doctest/doctest.h>

#include "editor/fixture.hpp"

namespace edkit::editor::test {

TEST_CASE("a menu takes one key, and only an item's") {
  constexpr std::string_view menu =
      R"(ED1 14 / ED 1,"Head" / ED 'A',"a",3,0 / ED 'A',"b",4,0 / ED 'b',"c",5,0 / ED 2)";
  verify(menu, "", "F2", "showing: board");
  verify(menu, "", "Shift+F2", "showing: menu");
  verify(menu, "", "Shift+F2 a", "showing: board, main: {kind: 3}");
  for (const char* other : {"b", "Z", "Up", "Esc", "Ctrl+A", "Ctrl+B", "F1"}) {
    verify(menu, "", fmt::format("Shift+F2 {}", other), "showing: board, main: {kind: 0}");
  }
}

TEST_CASE("a menu cuts long texts, and a long one draws over itself") {
  const std::string text(40, 'x');
  verify(fmt::format(R"(ED1 1 / ED 1,"{0}" / ED 'A',"{0}",3,0 / ED 2)", text), "", "F1",
         fmt::format("screen: [{{text: '{} ', at: [27, 2]}}, {{text: '{}│', at: [31, 3]}}]",
                     text.substr(0, 29), text.substr(0, 24)));
  verify(R"(ED1 1 / ED 1,"Head" / ED 'A',"First",3,0)" + repeated(R"( / ED 'B',"Later",4,0)", 22) +
             " / ED 2",
         "", "F1 A F1", "main: {kind: 3}, screen: {text: First, absent: true}");
}

TEST_CASE("a menu with no end stops the run at its last line") {
  const Diagnostic stop = stop_of(R"(ED1 1 / ED 1,"Head" / ED 'A',"a",3,0)", "F1");
  CHECK(stop.id == "endless-menu");
  CHECK(stop.location.line == 3);
}

TEST_CASE("an item takes its stat from its kind, or adds one") {
  verify("ED1 1 / ED 0,$0103,0", "", "F1", "main: {stat: 1}, stats: {1: {records: 1}}");
  verify("ED1 1 / ED 0,$0903,0", "", "F1", "main: {stat: 9}, stat_count: 1");
  verify("ED1 1 / ED 0,$0903,$0800", "", "F1", "main: {stat: 2}, stats: {2: {speed: 1}}");
  verify("ED1 1 / ED 0,3,$0800", "stats: {255: {}}", "F1",
         "showing: message, message: Too many stats, brush: {kind: 0}");
}

TEST_CASE("an element's root can ask for a character, except on Return") {
  constexpr std::string_view lines = "ED1 1 / ED 0,3,0 / ED0 3,$141";
  verify(lines, "", "F1", "showing: picker, main: {kind: 0}");
  verify(lines, "", "F1 Pick=0x42", "main: {kind: 3, param: 0x42}");
  verify(lines, "", "F1 Esc Down Right Return", "main: {param: 0x52}");
  verify(lines, "main: {kind: 3, param: 7}", "Return",
         "showing: board, brush: {kind: 3, param: 7}");
}

TEST_CASE("text entry writes the brush, and leaves floors where they are") {
  constexpr std::string_view lines = "ED1 1 / ED 0,3,$1000";
  verify(lines, "cursor: [2, 0], main: {kind: 6}", "F1 H Shift+i Return Space x Backspace y",
         "text_entry: true, cursor: [4, 1], tiles: [{at: [2, 0], under: {kind: 0}}], "
         "screen: [{text: HI, at: [2, 0]}, {text: ' y', at: [2, 1]}]");
  verify(lines, "", "F1 F1 x", "text_entry: false, main: {kind: 0}");
  verify(lines, "", "F1 Esc x", "text_entry: false, main: {kind: 0}");
  verify(lines, "cursor: [59, 24]", "F1 a Backspace", "cursor: [59, 24], main: {param: 97}",
         "cursor-off-board");
  verify(lines, "", "F1 Ctrl+P b 0 Return",
         "cursor: [1, 0], tiles: [{at: [0, 0], main: {param: 0xB0}}]");
}

TEST_CASE("an abnormal item passes a value and a stat, and drops the result") {
  verify("ED1 1 / ED 0,GO,$8107 / GO ED 'C'", "brush: {stat: 4}", "F1", "run: {param: 7, stat: 4}");
  verify("ED1 1 / ED 0,GO,$8007 / GO ED 'C'", "brush: {stat: 4}", "F1", "run: {stat: 0}");
  verify("ED1 1 / ED 0,GO,$8007 / GO ED 'C'", "", "F1 Pick=9",
         "main: {param: 0}, brush: {param: 0}");
}

TEST_CASE("the follow-up of an abnormal item needs the brush's kind at the cursor") {
  constexpr std::string_view element = " / ED 0 / ED0 3 / ED 1,5 / ED 'C' / ED 0";
  const auto item = [&](const char* flag, const char* place) {
    return fmt::format("ED1 1 / ED 0,GO,{} / GO ED 'P',3,{}{}", flag, place, element);
  };
  verify(item("$8400", "$4000"), "", "F1", "showing: board, main: {param: 5}, brush: {param: 5}");
  verify(item("$8200", "$4000"), "", "F1", "run: {param: 0}");
  verify(item("$8600", "$4000"), "", "F1 Pick=8", "main: {param: 8}, brush: {param: 8}");
  verify(item("$8600", "0"), "", "F1", "showing: board, main: {kind: 3, param: 0}");
  verify("ED1 1 / ED 0,GO,$8400 / GO ED 'P',3,$4000 / ED 0 / ED0 3,5", "", "F1",
         "main: {param: 0}");
}

TEST_CASE("placing keeps floors and stats") {
  constexpr std::string_view place = "ED1 1 / ED 0,$0103,0";
  verify(place, "main: {kind: 3}", "F1", "main: {stat: 0}, stats: {1: {records: 0}}");
  verify(place, "main: {kind: 6}, under: {kind: 1, stat: 1}", "F1", "main: {kind: 6}");
  verify(place, "stats: {2: {}}, main: {kind: 6, stat: 2}", "F1",
         "under: {kind: 6, stat: 2}, main: {kind: 3}, stats: {1: {records: 1}, 2: {records: 1}}");
  verify(place, "stats: {2: {}}, main: {kind: 1, stat: 2}", "F1", "main: {kind: 1}");
  verify(place, "settings: {overwrite_stats: true}, stats: {2: {}}, main: {kind: 1, stat: 2}", "F1",
         "main: {kind: 3}, stats: {2: {records: 0}}");
  verify("ED1 1 / ED 0,6,0", "main: {color: 7}", "F1", "main: {kind: 6}, under: {color: 0}");
}

TEST_CASE("without default_colors, no table changes the brush's colour but by 'L'") {
  constexpr std::string_view off = "settings: {default_colors: false}, brush: {color: 7}";
  verify("ED1 1 / ED 0,3,$0343", off, "F1", "main: {color: 7}");
  verify(R"(ED1 1 / ED 0,GO,$8002 / GO ED '=',"T")", off, "F1", "brush: {color: 7}");
  verify(R"(ED1 1 / ED 0,GO,$8002 / GO ED '=',"L")", off, "F1", "brush: {color: 2}");
}

TEST_CASE("the screen follows the cursor over a large board") {
  verify("", "board: {width: 200, height: 50}, cursor: [99, 30], main: {param: 88}", "Right Left",
         "screen: {text: X, at: [78, 24]}");
  verify("", "", "Left Up Space",
         "screen: [{text: ' ', at: [0, 0], color: 0x71}, "
         "{text: ▒, at: [60, 0], color: 1}]");
}

TEST_CASE("each test of a revealing entry") {
  const auto matches = [](std::string_view entry, std::string_view tiles) {
    verify(fmt::format("ED1 1 / ED 0,LIST,$C000 / LIST ED {},$0F2A", entry), tiles, "F1",
           "screen: [{text: '*', at: [0, 0]}, {text: '*', at: [1, 0], absent: true}]");
  };
  matches("$0002", "main: {stat: 1}");
  matches("$0005", "marked: true");
  matches("$0004", "tiles: [{at: [1, 0], marked: true}]");
  matches("$1015", "under: {kind: 6}, tiles: [{at: [1, 0], main: {kind: 6}}]");
  matches("$2209", "main: {kind: 1}");
  matches("$2282", "main: {kind: 6}");
  matches("$3307", "overlay: {stat: 7}, tiles: [{at: [1, 0], main: {stat: 7}}]");
  verify("ED1 1 / ED 0,LIST,$C000 / LIST ED 0", "marked: true", "F1",
         "screen: {text: ' ', at: [0, 0], color: 0}");
  verify("ED1 1 / ED 0,LIST,$C000 / LIST ED 0", "", "F1 F1", "showing: board");
}

}  // namespace edkit::editor::test

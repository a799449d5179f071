#include <doctest/doctest.h>

#include "editor/fixture.hpp"

namespace edkit::editor::test {
namespace {

constexpr std::string_view mixed_form =
    R"(ED 'H',"Top" / ED2 'N',"~N",$0030,2,9 / ED 'H',0 / ED 'O',$0014 / ED2 'O',"~A",0 / )"
    R"(ED2 'O',"~b",1 / ED2 'O',"C",2 / ED2 'B',"~D",$0007)";

void verify_focus(std::string_view keys, int row) {
  verify_editor(0x15, mixed_form, keys, fmt::format("screen: {{text: ►, at: [0, {}]}}", row));
}

void verify_result(int parameter, std::string_view keys, int result) {
  verify_editor(parameter, mixed_form, keys, fmt::format("run: {{param: {}}}", result));
}

}  // namespace

TEST_CASE("the focus skips headings, and with Tab the unselected options") {
  verify_focus("", 2);
  verify_focus("Up Shift+Tab", 2);
  verify_focus("Down", 4);
  verify_focus("Down Up", 2);
  verify_focus("Tab", 5);
  verify_focus("Tab Tab", 7);
  verify_focus("Tab Tab Tab Tab Down", 9);
  verify_focus("Alt+D Shift+Tab", 5);
  verify_focus("Alt+D Down Up Up", 6);
}

TEST_CASE("a number is stepped within its range, and typed up to its maximum") {
  verify_result(8, "Right Right", 9);
  verify_result(3, "Left Left", 2);
  verify_result(5, "Backspace", 0);
  verify_result(5, "Ctrl+U 1", 1);
  verify_result(5, "x Space Return", 5);
}

TEST_CASE("a number is clamped as the focus leaves it, or passes it going back") {
  for (const char* key : {"Down", "Tab", "Alt+Z"}) verify_result(0, key, 2);
  verify_result(15, "Down", 9);
  verify_result(0, "Up", 0);
  verify_editor(0, mixed_form, "Esc", "main: {param: 0}");
  verify_editor(0, R"(ED 'H',0 / ED2 'B',"b",7 / ED2 'N',"n",$0030,2,9)", "Up", "run: {param: 2}");
}

TEST_CASE("check boxes, options and their Alt keys") {
  verify_result(5, "Alt+d", 0x85);
  verify_result(5, "Alt+D Left Left", 5);
  verify_result(5, "Alt+D Return Right Right", 0x85);
  verify_result(5, "Alt+b", 0x15);
  verify_result(5, "Alt+B", 5);
  verify_result(5, "Down Down Down Space", 0x25);
  verify_editor(0, R"(ED 'H',0 / ED2 'B',"~X",0 / ED2 'B',"~X",1)", "Alt+X",
                "run: {param: 3}, screen: {text: ►, at: [0, 3]}");
  verify_editor(0, R"(ED 'H',0 / ED2 'B',"bar ~b",0)", "",
                "screen: [{text: bar, color: 0x0A}, {text: b, at: [9, 2], color: 7}]");
}

TEST_CASE("character and colour items") {
  constexpr std::string_view character = R"(ED 'H',0 / ED2 'C',"ab",$0070)";
  verify_editor(0, character, "J",
                "screen: [{text: 'ab  J   (4A)', at: [1, 2]}, {text: ' J', color: 0x1F}]");
  verify_editor(0, character, "Left", "run: {param: 255}");
  verify_editor(0, character, "Space", "showing: picker");
  verify_editor(0, character, "Return Pick=7", "showing: form, run: {param: 7}");

  constexpr std::string_view color = R"(ED 'H',0 / ED2 'L',"ab",$0020)";
  verify_editor(0x12, color, "J", "screen: [{text: ■, at: [5, 2], color: 0x0A}, (0A)]");
  verify_editor(0x17, color, "Right", "run: {param: 0x10}");
  verify_editor(0x10, color, "Space Pick=0x4E", "run: {param: 0x16}");
}

TEST_CASE("a condition sees a change at once") {
  constexpr std::string_view form =
      R"(ED 'H',0 / ED2 'B',"a",0 / ED '/',$0000,2 / ED2 'B',"then",1 / ED '/',$0000,1 / )"
      R"(ED 'M',$0001 / ED '/',0,$FFFF / ED 'H',"always")";
  verify_editor(0, form, "Space", "screen: [{text: then, at: [5, 3]}, {text: always, at: [0, 4]}]");
  verify_editor(3, form, "Space", "run: {param: 0}, screen: {text: always, at: [0, 3]}");
}

TEST_CASE("items with nothing to edit have no row") {
  for (const char* item : {R"(ED2 'B',"x",$5000)", R"(ED2 'O',"x",0)",
                           R"(ED '/',$5000,$FFFF / ED 'H',"x")", "ED 'B'+128,99,0"}) {
    verify_editor(0, fmt::format("ED 'H',0 / {}", item), "", "screen: {text: ►<Done>, at: [0, 3]}");
  }
  verify_editor(0,
                R"(ED 'H',0 / ED 'O',$0030 / ED '/',0,0 / ED 'O',$0034 / ED '/',0,$FFFF / )"
                R"(ED2 'O',"y",4)",
                "Space", "run: {param: 4}");
}

TEST_CASE("a group goes by the value that was read before it, as in the editor") {
  constexpr std::string_view missing = R"(ED 'H',0 / ED2 'B',"x",$5000)";
  constexpr std::string_view group = R"(ED 'O',$0030 / ED2 'O',"y",4)";
  verify_editor(0, fmt::format("{} / {}", missing, group), "",
                "screen: {text: ►<Done>, at: [0, 3]}", "", "hidden-group");
  verify_editor(0, fmt::format("{} / ED '/',0,$FFFF / {}", missing, group), "Space",
                "run: {param: 4}");
  verify_editor(0, R"(ED 'H',0 / ED 'O',$5000 / ED2 'O',"x",0)", "Space", "screen: '►( ) x'", "",
                "dead-group");
}

TEST_CASE("Up finds a focus that was lost when the form shrank") {
  constexpr std::string_view form = R"(ED 'H',0 / ED '/',0,2 / ED2 'B',"a",1 / ED2 'B',"b",2 / )"
                                    R"(ED2 'B',"c",3 / ED '/',0,$FFFF / ED2 'B',"~More",0)";
  verify_editor(1, form, "Alt+M Down", "screen: {text: ►, absent: true}");
  verify_editor(1, form, "Alt+M Up", "screen: ►<Done>");
}

TEST_CASE("a form stores only the user and lock flags, and nothing to the overlay tile") {
  verify_editor(0, "ED 'H',0 / ED 'M',$A270 / ED 'M',$C070", "",
                "record: {user: true, lock: true, facing: 2, walking: false}, "
                "overlay_brush: {kind: 0}",
                "record: {facing: 2}");
}

TEST_CASE("a run goes on after its form") {
  constexpr std::string_view forms = R"(ED 'H',"One" / ED4 A,1 / ED 'H',"Two")";
  verify_editor(0, forms, "", "screen: One, registers: {A: 0}");
  verify_editor(0, forms, "Space", "screen: Two, registers: {A: 1}");
}

TEST_CASE("a tall form scrolls as little as it can") {
  const std::string form = R"(ED 'H',"Top")" + repeated(R"( / ED2 'B',"box",0)", 29);
  const auto down = [](int count) { return repeated("Down ", count); };
  verify_editor(0, form, down(22),
                "screen: [Top, {text: ▼, at: [79, 24]}, {text: ▲, absent: true}]");
  verify_editor(
      0, form, down(23) + "Up",
      "screen: [{text: Top, absent: true}, {text: ▲, at: [79, 1]}, {text: ►, at: [0, 23]}]");
  verify_editor(0, form, down(40),
                "screen: [{text: ►<Done>, at: [0, 24]}, {text: ▼, absent: true}]");
}

}  // namespace edkit::editor::test

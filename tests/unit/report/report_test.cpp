#include "edkit/report/report.hpp"

#include <doctest/doctest.h>

namespace edkit::report {
namespace {

std::string duplicate_key_as(Format format) {
  const Source source{"my menus,1.asm", "\tED 'K',1\n\tED 'K',2 ; \x1B[2J\n"};
  Diagnostics diagnostics;
  diagnostics.error(source.span(14, 17), "menu-key-duplicate", "key 'K' is 100% taken")
      .note(source.span(4, 7), "first used here");
  return render(diagnostics, {.format = format, .tool = "edlint"});
}

}  // namespace

TEST_CASE("text puts a caret under the place, past tabs, and shows no raw control character") {
  CHECK(duplicate_key_as(Format::text) ==
        "my menus,1.asm:2:5: error: key 'K' is 100% taken [menu-key-duplicate]\n"
        "    2 |         ED 'K',2 ; \\x1B[2J\n"
        "      |            ^~~\n"
        "my menus,1.asm:1:5: note: first used here\n"
        "    1 |         ED 'K',1\n"
        "      |            ^~~\n");
}

TEST_CASE("text names the tool when there is no file, and the byte in a binary one") {
  Diagnostics diagnostics;
  diagnostics.error({}, "a", "one");
  diagnostics.warning(Location::at_byte("m.stm", 8), "b", "two");
  CHECK(render(diagnostics, {.tool = "stm2png"}) ==
        "stm2png: error: one [a]\nm.stm: warning: at byte 8: two [b]\n");
}

TEST_CASE("a workflow command escapes its properties and its message") {
  CHECK(duplicate_key_as(Format::github) ==
        "::error file=my menus%2C1.asm,line=2,endLine=2,col=5,endColumn=7,title=menu-key-duplicate"
        "::key 'K' is 100%25 taken%0Amy menus,1.asm:1:5: note: first used here\n");
}

TEST_CASE("SARIF gives the file as a URI and the end column one past the last") {
  const std::string sarif = duplicate_key_as(Format::sarif);
  CHECK(sarif.find(R"("uri": "my%20menus%2C1.asm")") != std::string::npos);
  CHECK(sarif.find(R"("endColumn": 8)") != std::string::npos);
}

TEST_CASE("JSON is a whole document even when empty") {
  CHECK(render({}, {.format = Format::json}) == "{\n  \"diagnostics\": []\n}\n");
}

}  // namespace edkit::report

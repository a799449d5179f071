#include <doctest/doctest.h>

#include <initializer_list>
#include <utility>
#include <vector>

#include "editor/fixture.hpp"
#include "edkit/superzz/editor/keys.hpp"
#include "failure.hpp"

namespace edkit::editor::test {
namespace {

using Pairs = std::initializer_list<std::pair<const char*, const char*>>;

Diagnostic only_diagnostic(const Fixture& fixture, const std::string& scenario) {
  const Diagnostics found = fixture.run(scenario);
  REQUIRE_MESSAGE(found.all().size() == 1, scenario);
  return found.all().front();
}

}  // namespace

TEST_CASE("every kind of expectation can fail, and says what it found") {
  const Fixture fixture{R"(DOOR IS 5 / ED1 1 / ED 1,"Things" / ED 2)"};
  for (const auto& [expect, message] : Pairs{
           {"main: {kind: DOOR}", "main.kind: expected 5, found Empty (0)"},
           {"under: {color: 0x4F}", "under.color: expected 0x4F, found 0x00"},
           {"brush: {param: 12}", "brush.param: expected 12, found 0"},
           {"tiles: [{at: [1, 2], marked: true}]", "[1, 2].marked: expected true, found false"},
           {"record: {delay: 0}", "record: expected one, found none"},
           {"run: {param: 0}", "run: expected one, found none"},
           {"stats: {2: {speed: 0}}", "stats.2: expected one, found none"},
           {"stats: {1: {name: BATS}}", "stats.1.name: expected 'BATS', found nothing"},
           {"stats: {1: {records: 1}}", "stats.1.records: expected 1, found 0"},
           {"board: {width: 80}", "board.width: expected 80, found 60"},
           {"registers: {C: -1}", "registers.C: expected -1, found 0"},
           {"cursor: [0, 1]", "cursor: expected [0, 1], found [0, 0]"},
           {"showing: form", "showing: expected form, found menu"},
           {"labels: {flag0: null}", "labels.flag0: expected nothing, found 'User flag 0'"},
           {"screen: Thingy", "screen: expected 'Thingy', found 'Things' at [27, 2]"},
           {"screen: Gold", "screen: expected 'Gold', found nothing like it"},
           {"screen: {text: Thing, at: [28, 2]}",
            "screen: expected 'Thing', found 'hings' at [28, 2]"},
           {"screen: {text: ing, absent: true}",
            "screen: expected no 'ing', found 'ing' at [29, 2]"},
           {"screen: {text: T, color: 0x1E}",
            "the colour of 'T' at [27, 2]: expected 0x1E, found 0x1F"},
       }) {
    const Diagnostic found =
        only_diagnostic(fixture, fmt::format("- keys: F1\n  expect: {{{}}}", expect));
    CHECK(found.message == message);
    CHECK(found.id == "expectation");
    CHECK(found.location.line == 2);
  }
}

TEST_CASE("a mistake in a scenario is an error, and hides its differences") {
  const Fixture fixture{""};
  for (const auto& [scenario, id] : Pairs{
           {"keys: F1", "no-expectation"},
           {"expect: {}", "no-expectation"},
           {"expect: {main: {}, margin: 9}", "no-expectation"},
           {"expect: {stats: {1: }}", "no-expectation"},
           {"expect: {run: text, showing: form}", "yaml-value"},
           {"expect: {tiles: [{at: [0, 0]}]}", "no-expectation"},
           {"expect: {screen: ''}", "no-expectation"},
           {"expect: {mian: {kind: 1}}", "unknown-key"},
           {"expect: {stats: {9: {sped: 1}}}", "unknown-key"},
           {"expect: {screen: {text: x, colour: 1}}", "unknown-key"},
           {"expect: {screen: {text: x, color: red}}", "yaml-value"},
           {"expect: {main: {kind: Gold}}", "unknown-element"},
           {"expect: {main: {color: 256}}", "yaml-value"},
           {"expect: {showing: list}", "bad-scenario"},
           {"expect: {screen: {text: Don’t, absent: true}}", "bad-scenario"},
           {R"(expect: {screen: {text: "a\nb", absent: true}})", "bad-scenario"},
           {"expect: {screen: {text: x, color: 7, absent: true}}", "bad-scenario"},
           {"expect: {tiles: [{main: {kind: 1}}]}", "bad-scenario"},
           {"key: F1, expect: {margin: 9}", "unknown-key"},
           {"keys: F13, expect: {margin: 9}", "bad-key"},
           {"given: {brush: {colour: 1}}, expect: {margin: 9}", "unknown-key"},
           {"given: {cursor: [60, 0]}, expect: {margin: 9}", "yaml-value"},
           {"given: {record: {delay: 1}}, expect: {margin: 9}", "bad-scenario"},
           {"given: {stats: {1: {text: €}}}, expect: {margin: 9}", "bad-scenario"},
           {"given: {board: {width: 9999, height: 9999}}, expect: {margin: 9}", "board-size"},
           {"given: {board: 1}, expect: {margin: 9}", "no-world"},
       }) {
    CHECK_MESSAGE(only_diagnostic(fixture, fmt::format("- {{{}}}", scenario)).id == id,
                  std::string{scenario});
  }
  for (const char* file : {"", "# nothing yet", "[]", "name: alone"}) {
    CHECK(edkit::test::failure_of([&] { fixture.run(file); }).id == "bad-scenario");
  }
}

TEST_CASE("scenarios do not share a state") {
  const Fixture fixture{"ED1 1 / ED 0,GO,$8000 / GO ED4 A,1"};
  CHECK(fixture.run("- {keys: [F1], expect: {registers: {A: 1}}}\n- expect: {registers: {A: 0}}")
            .all()
            .empty());
}

TEST_CASE("a stat's text is UTF-8 in a scenario, and code page 437 in the editor") {
  verify(R"(ED1 1 / ED 0,GO,$8000 / GO ED '@',"caf\x82",1 / ED 'C')",
         R"(stats: {2: {name: café, text: "☺\n"}})", "F1",
         R"(run: {stat: 2}, stats: {2: {text: "@café\n☺\n"}})");
}

TEST_CASE("keys are read in any case, and named in one") {
  Diagnostics diagnostics;
  std::vector<std::string> names;
  for (const Key& key :
       parse_keys(" f12\tshift+TAB\nalt+ctrl++ space F pick=$41 ", {}, diagnostics)) {
    names.push_back(key.name());
  }
  CHECK(names ==
        std::vector<std::string>{"F12", "Shift+Tab", "Ctrl+Alt++", "Space", "F", "Pick=65"});
  CHECK(diagnostics.all().empty());
}

TEST_CASE("a word that is no key is reported where it stands") {
  const Source source{"tests.yaml", "'F1 Retrun F0 Shift+1 Pick=256 Alt+ é'"};
  Diagnostics diagnostics;
  const Span quoted = source.span_of(source.text());
  CHECK(parse_keys(source.text().substr(1, quoted.end - 2), quoted, diagnostics).size() == 1);
  REQUIRE(diagnostics.all().size() == 6);
  CHECK(diagnostics.all()[0].message == "'Retrun' is no key; did you mean 'Return'?");
  CHECK(diagnostics.all()[0].location.column == 5);
}

TEST_CASE("an answer with no picker to take it is a warning") {
  const Diagnostic found = only_diagnostic(Fixture{R"(ED1 1 / ED 1,"Things" / ED 2)"},
                                           "- {keys: F1 Pick=1, expect: {showing: menu}}");
  CHECK(found.id == "stray-pick");
  CHECK(found.severity == Severity::warning);
}

TEST_CASE("a mistake in one item does not hide that in the next") {
  const Fixture fixture{""};
  for (const char* scenarios : {
           "- oops\n- [keys]",
           "- {keys: [~, F13], expect: {margin: 0}}",
           "- {given: {floors: [Gold, Lead]}, expect: {margin: 0}}",
           "- {given: {stats: {0: {}, 1: {sped: 1}}}, expect: {margin: 0}}",
           "- {given: {tiles: [{at: [60, 0]}, {at: [0, 25]}]}, expect: {margin: 0}}",
           "- expect: {stats: {1: {}, 2: {sped: 1}}}",
           "- expect: {tiles: [{at: [60, 0], marked: true}, {at: [0, 0], mian: {kind: 1}}]}",
           "- expect: {screen: ['', {at: [0, 0]}]}",
       }) {
    CHECK_MESSAGE(fixture.run(scenarios).all().size() == 2, std::string{scenarios});
  }
}

TEST_CASE("a huge name is not repeated whole with each failure") {
  const Diagnostic found =
      only_diagnostic(Fixture{""}, "- {expect: {margin: 9}, name: " + repeated("n", 9999) + "}");
  CHECK(found.notes.at(0).message.size() < 300);
}

TEST_CASE("a text on the screen is no longer than a row") {
  const auto absent = [](int length) {
    return "- expect: {screen: {absent: true, text: " + repeated("é", length) + "}}";
  };
  CHECK(Fixture{""}.run(absent(80)).all().empty());
  CHECK(only_diagnostic(Fixture{""}, absent(81)).id == "bad-scenario");
}

}  // namespace edkit::editor::test

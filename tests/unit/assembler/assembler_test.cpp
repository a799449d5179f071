#include "edkit/superzz/assembler/assembler.hpp"

#include <rapidcheck.h>

#include "assembled.hpp"
#include "edkit/base/limits.hpp"
#include "failure.hpp"

namespace edkit::assembler {
namespace {

using test::repeated;

/// Lines that use later names and write over each other, the list of `COM` included.
std::string tangled_source() {
  std::string text;
  for (int label = 0; label < 12; ++label) {
    const std::string name = fmt::format("N{}", *rc::gen::inRange(0, 12));
    const auto statement = *rc::gen::element<std::string>(
        "DATA 7,0", "DATA 256-" + name, "LET A," + name, "AT 256", "AT 258", "AT $E1", "COM \"c\"",
        "TA $E2," + name, "TA 257,9", "FILL 2," + name, "EV A,1," + name, "ED " + name, "ED0 1,5",
        "ED0 1," + name, "ED3 1,2", "ASS \"late\"", "MESS E,\"early\"");
    text += fmt::format("N{} {}\n", label, statement);
  }
  return text;
}

}  // namespace

TEST_CASE("every error is reported in one run, in order") {
  const Assembled run{
      " LTE A,1\n"
      " DATA MISSING,70000\n"
      "AA DATA 1\n"
      "AA ADD S,1\n"
      " AT LATER\n"
      "LATER ASS 0\n"};
  CHECK(run.findings() ==
        "1:unknown-mnemonic 2:undefined-name 2:out-of-range 4:duplicate-label 4:bad-register "
        "5:forward-reference 6:assertion-failed");
  CHECK_FALSE(run.result);
}

TEST_CASE("a name whose line has an error causes no more") {
  CHECK(Assembled{"AA IS $x\n EV A,AA\n ASS AA-256\nBB IS AA+1\n ED0 BB"}.findings() == "1:syntax");
  CHECK(Assembled{"AA IS NONE\n ASS AA\n FILL AA-1"}.findings() == "1:undefined-name");
}

TEST_CASE("a near miss gets a suggestion") {
  const auto message = [](const char* text) {
    return Assembled{text}.diagnostics.all().at(0).message;
  };
  CHECK(message(" LTE A,1") == "unknown mnemonic 'LTE'; did you mean 'LET'?");
  CHECK(message(" GOTO A,FINSH\nFINISH") == "'FINSH' is not defined; did you mean 'FINISH'?");
  CHECK(message("DATA 1") == "unknown mnemonic '1'; 'DATA' in column 1 is a label, so indent it");
}

TEST_CASE("of two elements with one name the first wins, and no label may take it") {
  world::Elements elements;
  elements.by_kind[3].name = elements.by_kind[9].name = "WALL";
  const Options options{.elements = &elements, .list_names = true};
  const Assembled run{" DATA _WALL", options};
  CHECK(run.code() == Cells{3});
  CHECK(
      text_of(lumps_of(run.assembly(), options)).ends_with("_WALL\tIS $3 ; 0\n_WALL\tIS $9 ; 0\n"));
  CHECK(Assembled{"_WALL IS 1", options}.findings() == "1:duplicate-label");
}

TEST_CASE("the counters of numbered labels are a note") {
  const Assembled run{"1H DATA 1\n1H DATA 2\n ????\n1H DATA 3"};
  CHECK(run.code() == Cells{1, 2, 3});
  CHECK(run.findings() == "3:label-counters");
  CHECK(
      run.diagnostics.all().at(0).message.starts_with("numbered labels so far: 0H 0, 1H 2, 2H 0"));
}

TEST_CASE("a recorded editor line tells which operand made each cell") {
  const Assembled run{" DATA 1\nTOP: ED3 1,2, 3,4 ; pairs\n ED2 'B',\"~On\",TOP\n",
                      {.editor = true, .record = Record::editor_lines}};
  REQUIRE(run.assembly().statements.size() == 2);
  const Statement& pairs = run.assembly().statements[0];
  CHECK(pairs.line == 2);
  CHECK(pairs.label.text() == "TOP");
  CHECK(pairs.span.text() == "ED3 1,2, 3,4");
  CHECK(pairs.cells == Cells{0x203, 0x201, 0x403});
  CHECK(pairs.operands.at(2).span.text() == "3");
  CHECK(pairs.operands.at(2).cell == 2);
  const Statement& item = run.assembly().statements[1];
  CHECK(item.address == 0x283);
  CHECK(item.operands.at(1).meaning == Meaning::string);
  CHECK(item.operands.at(1).cell == 1);
  CHECK(item.operands.at(2).meaning == Meaning::editor_address);
}

TEST_CASE("a lenient run cuts editor operands to size, and records them as written") {
  const Options options{.editor = true, .record = Record::editor_lines, .lenient = true};
  const Assembled run{" ED3 1,300\n ED0 257,5\n ED 70000,@", options};
  CHECK(run.findings().empty());
  CHECK(run.tables() == Cells{0x103, 0x2C01, 70000 - 0x10000, 0x100});
  CHECK(run.assembly().editor.cells[0x201] == 0);
  CHECK(run.assembly().statements[0].operands[1].value == 300);
  CHECK(Assembled{" DATA 70000", options}.findings() == "1:out-of-range");
}

TEST_CASE("reading only some lines again gives the bytes of two full passes") {
  CHECK(rc::check([] {
    const std::string text = tangled_source();
    // Recording a line makes the second pass read it.
    const Options full{.editor = true, .record = Record::all_lines};
    const bool same = lumps_of(Assembled{text}.assembly(), full) ==
                      lumps_of(Assembled{text, full}.assembly(), full);
    RC_LOG() << text;
    RC_ASSERT(same);
  }));
}

TEST_CASE("a file of rubbish ends early, and blames no name that it did not reach") {
  const Assembled run{" GOTO A,LAST\n" + repeated(" ?\n", 5000) + "LAST"};
  CHECK(run.diagnostics.error_count() == limits::diagnostics + 1);
  CHECK(run.diagnostics.all().front().location.line == 2);
}

TEST_CASE("filling memory over and over meets a limit") {
  const std::string text = repeated(" AT 0\n FILL $FFFF\n", 257);
  CHECK(test::failure_of([&] { return Assembled{text}.findings(); }).id == "limit");
}

}  // namespace edkit::assembler

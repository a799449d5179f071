// Where sz0asm surprises, edasm keeps its bytes, fixes the loss, or refuses the source.

#include "assembled.hpp"

namespace edkit::assembler {

using namespace std::string_literals;

TEST_CASE("quirks that sources rely on are kept") {
  CHECK(Assembled{" ED4 A,$FFFF"}.tables() == Cells{4, 0xFFFF});
  CHECK(Assembled{" ED4 B,-1"}.tables() == Cells{0x104, 0xFFFF});
  CHECK(Assembled{" LET A,%L,1,16"}.code() == Cells{0x3100, 0x1410});
  CHECK(Assembled{" LET A,*5"}.code() == Cells{0x3100, 0x0205});
  CHECK(Assembled{" LET A,%UR,B,1"}.code() == Cells{0x3100, 0x9501});
  CHECK(Assembled{" LET A,%X,,+W,0"}.code() == Cells{0x3100, 0x0AC0});
  CHECK(Assembled{" LET A,1\n ADD A,0"}.code() == Cells{0x1100});
  CHECK(Assembled{" DATA 1,2\n AT 256\n DATA 3"}.code() == Cells{3, 2});
  CHECK(Assembled{"FOO: GOTO A,FOO"}.code() == Cells{0x200F, 0x100});
  CHECK(Assembled{"XX ED 1\n DATA XX"}.code() == Cells{0x280});
  CHECK(Assembled{"XX ED 1\n DATA XX", {}}.code() == Cells{0x100});
}

TEST_CASE("a cell that only the first pass sets still counts as used") {
  CHECK(Assembled{" DATA 1-FW\nFW IS 1"}.code() == Cells{0});
  CHECK(Assembled{" ED 1-FW\nFW IS 1"}.tables() == Cells{0});
}

TEST_CASE("a value of the game's in the editor's tables is kept, with a warning") {
  const Assembled kept{"XX\nSS IS \"q\"\n ED @\n ED XX\n ED SS\nYY DATA 1\nZZ ED YY-XX,ZZ"};
  CHECK(kept.tables() == Cells{0x100, 0x100, 1, 0, 0x283});
  CHECK(kept.findings() == "3:program-value 4:program-value 5:program-value");
}

TEST_CASE("text after a label's name is ignored, with a warning unless it is a colon") {
  CHECK(Assembled{"AA: DATA AA\nBB-2 DATA BB\n1HX DATA 1"}.findings() ==
        "2:label-suffix 3:label-suffix");
}

TEST_CASE("no cell is lost at the end of a lump") {
  CHECK(Assembled{" TA $200,7"}.assembly().program.end == 0x201);
  CHECK(Assembled{" AT 0\n TA $300,7"}.assembly().program.end == 0x301);
  CHECK(Assembled{" TA $200,0"}.assembly().program.end == 0x200);
  CHECK(Assembled{" AT $FFFF\n DATA 7"}.code().back() == 7);
  CHECK(Assembled{" ED3 0,0"}.tables() == Cells{0x103});
}

TEST_CASE("the first pass leaves no event behind") {
  const Assembled fixed{" EV A,FW\nFW IS 5"};
  CHECK(fixed.assembly().events[0] == 0);
  CHECK(fixed.assembly().events[5] == 0x100);
}

TEST_CASE("a forward value is judged only when it is final") {
  CHECK(Assembled{" LET A,%R,,FW-1\nFW IS 5"}.code() == Cells{0x3100, 0x0C04});
  CHECK(Assembled{" LET A,FW-300\nFW IS 305"}.code() == Cells{0x2100, 5});
  CHECK(Assembled{" LET A,*FW-1\nFW IS 5"}.code() == Cells{0x3100, 0x0204});
  CHECK(Assembled{" EV FW-1,FW-1,9\nFW IS 2"}.assembly().events[257] == 9);
  CHECK(Assembled{" ED3 FW-1,FW-1\nFW IS 2"}.tables() == Cells{0x103, 0x101});
}

TEST_CASE("blanks may stand before any operand, and a comment after any field") {
  for (const char* line :
       {"\tLET\tA,B", " LET  A,B", " LET A, B", " LET A,B;c", "FOO;a b\n LET A,B",
        "\xEF\xBB\xBF; a comment\r\n LET A,B\r\n", " LET A,B\r\r\n ED6"}) {
    CAPTURE(line);
    CHECK(Assembled{line}.code() == Cells{0x9100});
  }
  CHECK(Assembled{" LET A, %X, B, + W, 1"}.code() == Assembled{" LET A,%X,B,+W,1"}.code());
  CHECK(Assembled{" ED2 'B', \"~a\", 1\n PT  \"b\""}.tables() == Cells{0x61C2, 1, 1});
  CHECK(Assembled{"\xEF\xBB\xBFTOP DATA TOP"}.code() == Cells{0x100});
}

TEST_CASE("what sz0asm would misread is refused") {
  const auto refuses = [](std::string_view id, std::initializer_list<std::string> lines) {
    for (const std::string& line : lines) {
      CAPTURE(line);
      CHECK(Assembled{line}.findings() == fmt::format("1:{}", id));
    }
  };
  std::string too_many_pairs = " ED3 0,0";
  for (int pair = 1; pair < 256; ++pair) too_many_pairs += ",1,1";

  refuses("unknown-mnemonic", {" GOTOXY A,1", "LET A,1"});
  refuses("syntax", {" DATA\t1 2", " LET A,$", " ED2 'N',xabx,1", " DATA $ff", " DATA 1 ,2",
                     " DATA 1+ 2", " DATA start", " ED6 1", " PT 'a'"});
  refuses("bad-label", {"start LET A,1", "STart", "12", std::string(81, 'L'), "1H", "?X", " IS 1",
                        "CAF\xC3\x89 DATA 1"});
  refuses("bad-string", {" DATA 'ab'", R"( DATA "\x00")", R"( DATA "\xe9")", " DATA \"a\\"});
  refuses("bad-register", {" MUL J,1", " LET A,J", " LET I,1", " DATA #Q", " ED5 S,1,0"});
  refuses("stray-byte", {" DATA 1\r DATA 2\r DATA 3", "; a\r DATA 2\n", " DATA 1\0,2"s});
  refuses("out-of-range",
          {" DATA 70000",       " DATA -65537",    " TA 1,70000",     " EV A,1,70000",
           " FILL 1,70000",     " FILL 3,@+$FEFE", " FILL -1",        " COM 70000",
           " ED 70000",         " ED0 1,70000",    " ED4 A,70000",    " LET A,%,*70000,0",
           " LET A,4294967297", " AT $10200",      " AT -1",          " EV A,300",
           " EV 16,0",          " ED1 130,5",      " LET A,%X,,+B,9", " ED5 C,17,0",
           " ED2 $141,\"\"",    " ED3 $101,2",     " ED3 1,$102",     too_many_pairs,
           " ED0 256,5",        " ED0 $180,5",     " ED0 99999999,5"});
  CHECK(Assembled{" DATA -65536,65535"}.code() == Cells{0, 0xFFFF});
}

TEST_CASE("running past the end of a memory is reported once") {
  CHECK(Assembled{" AT $FFFE\n DATA 1,2\n DATA 3\n DATA 4"}.findings() == "3:memory-full");
  std::string full = " ED 1";
  for (std::size_t cell = world::editor_code + 1; cell < world::memory_cells; ++cell) full += ",1";
  CHECK(Assembled{full}.tables().size() == 0xFD80);
  CHECK(Assembled{full + "\n ED3 1,1\n ED 0"}.findings() == "2:memory-full");
}

}  // namespace edkit::assembler

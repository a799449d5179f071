#include "edkit/superzz/tables/outline/outline.hpp"

#include <doctest/doctest.h>

#include "edkit/base/limits.hpp"
#include "edkit/base/memory_disk.hpp"
#include "edkit/superzz/tables/document.hpp"
#include "edkit/superzz/tables/text/text.hpp"
#include "failure.hpp"

namespace edkit::tables {
namespace {

/// A source, loaded as a tool would.
struct Loaded {
  explicit Loaded(std::string_view text) {
    disk.put("game.asm", text);
    Diagnostics diagnostics;
    document = load(files, "game.asm", {}, diagnostics).value();
  }

  MemoryDisk disk;
  Files files{disk};
  Document document;
};

}  // namespace

TEST_CASE("editors that share a tail are one table, with a source or without") {
  const Loaded loaded{" ED0 1\n ED 'C'\n ED0 2\n ED0 3\n ED 'E',0\n ED1 1\n ED 0,$281,$8000\n"};
  const auto check = [](const Outline& outline) {
    REQUIRE(outline.tables().size() == 2);
    const Table& editor = outline.tables().front();
    REQUIRE(editor.steps.size() == 3);
    CHECK(outline.entries_at(editor.steps[0]).size() == 1);
    CHECK(outline.entries_at(editor.steps[1]).size() == 3);
    CHECK(outline.entries_at(editor.steps[2]).empty());
    CHECK(outline.step_over(0x285)->op() == Op::immediate);
    CHECK(outline.step_over(0x286) == nullptr);
  };
  check(Outline{loaded.document.tables, loaded.document.statements});
  check(Outline{loaded.document.tables});
  CHECK(loaded.document.location_of(0x282).line == 5);
}

TEST_CASE("what an unterminated menu runs into is not taken for its items") {
  const Loaded loaded{
      " ED1 1\n ED 1,0\n"
      " ED 'A',0,LIST,$C000\n"
      "LIST ED $2101,0,$2102,$8C23\n"
      " ED 0\n"};
  const Outline outline{loaded.document.tables, loaded.document.statements};
  CHECK(outline.references().size() == 2);
  CHECK(outline.tables().front().ending == Table::Ending::missing);
}

TEST_CASE("each instruction is spelled as it was written") {
  const std::vector<std::string> statements{
      "ED 1,$0305",
      "ED3 1,2,3,4",
      "ED4 H,65535",
      "ED5 C,7,$11F0",
      R"(ED '@',"\"\\\xB1",2)",
      "ED 'P',$FFFF,$4800",
      "ED 'V',$80,$08,$B1",
      "ED 'H',0",
      R"(ED2 'N',"A~mount",$0034,1,15)",
      "ED 0",
  };
  std::string source;
  for (const std::string& statement : statements) source += " " + statement + "\n";
  const Loaded loaded{source};
  Address address = code_start;
  for (const std::string& statement : statements) {
    const Instruction found = decode(loaded.document.tables, TableKind::editor, address);
    CHECK(spell(found, loaded.document.tables, nullptr) == statement);
    address = found.next();
  }
}

TEST_CASE("lumps with an overlong string are refused") {
  world::Image image;
  image.end = code_start;
  image.strings.add(std::string(limits::editor_string + 1, 'x'));
  Bytes lumps;
  world::append_editor_lumps(lumps, image);
  MemoryDisk disk;
  disk.put("game.lumps", lumps);
  Files files{disk};
  Diagnostics diagnostics;
  CHECK(test::failure_of([&] { load(files, "game.lumps", {}, diagnostics); }).id == "limit");
}

}  // namespace edkit::tables

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>

#include "edkit/superzz/assembler/assembler.hpp"
#include "edkit/superzz/tables/text/text.hpp"
#include "failure.hpp"

namespace edkit::tables {
namespace {

using world::Cell;

Bytes editor_lumps(const world::Image& image) {
  Bytes lumps;
  world::append_editor_lumps(lumps, image);
  return lumps;
}

/// Empty if the source does not assemble without a word.
Bytes editor_lumps(const std::string& text) {
  const Source source{"test.asm", text};
  Diagnostics diagnostics;
  const auto assembly = assembler::assemble(source, {.editor = true}, diagnostics);
  return assembly && diagnostics.all().empty() ? editor_lumps(assembly->editor) : Bytes{};
}

std::string disassembled(const Bytes& lumps) {
  Diagnostics diagnostics;
  return disassemble({"test.lumps", lumps}, nullptr, diagnostics);
}

/// Cells that are often instructions, strings and addresses, but in no sensible order.
world::Image jumbled_image() {
  const auto address = rc::gen::inRange<Cell>(0x27E, 0x2B0);
  const auto cell =
      rc::gen::oneOf(rc::gen::inRange<Cell>(0, 8), address, rc::gen::arbitrary<Cell>(),
                     rc::gen::element<Cell>('H', 'P', '/', '@', 'V', 0xC2, 0x61C2, 0x7ECF, 0x62CE,
                                            0x0203, 0x0904, 0x3105, 0x8000, 0xC000));
  world::Image image;
  std::ranges::copy(*rc::gen::container<std::vector<Cell>>(48, cell), image.cells.begin() + 0x280);
  for (const int root : {0x100, 0x105, 0x1FF, 0x200, 0x201, 0x202, 0x220, 0x221, 0x240, 0x241}) {
    image.cells[static_cast<std::size_t>(root)] = *rc::gen::oneOf(address, cell);
  }
  std::vector<std::string> texts{"a", "ab", "~a", "b~", "\"\\\x01\xFF", std::string(80, 'a')};
  std::ranges::rotate(texts, texts.begin() + *rc::gen::inRange(0, 6));
  texts.resize(*rc::gen::inRange<std::size_t>(0, 7));
  for (const std::string& text : texts) image.strings.add(text);
  image.end = std::max(image.used_end(), *rc::gen::element<std::size_t>(0x280, 0x2B1, 0x300));
  return image;
}

}  // namespace

TEST_CASE("any editor memory disassembles to a source that gives the same lumps") {
  CHECK(rc::check([] {
    const Bytes lumps = editor_lumps(jumbled_image());
    const std::string source = disassembled(lumps);
    RC_LOG() << source;
    const bool same = editor_lumps(source) == lumps;
    RC_ASSERT(same);
  }));
}

TEST_CASE("a table that runs off the end of memory survives disassembly") {
  world::Image image;
  image.cells[0x101] = 0xFFFD;
  image.cells[0xFFFD] = 'C';
  image.cells[0xFFFE] = 'V';
  image.cells[0xFFFF] = 7;
  image.end = world::memory_cells;
  CHECK(editor_lumps(disassembled(editor_lumps(image))) == editor_lumps(image));
}

TEST_CASE("strings that no source can give are told of") {
  world::Image image;
  image.strings.add("twice");
  image.strings.add("twice");
  Diagnostics diagnostics;
  disassemble({"f", editor_lumps(image)}, nullptr, diagnostics);
  CHECK(diagnostics.all().at(0).id == "inexact-source");
  image.strings.add(std::string(81, 'x'));
  CHECK(test::failure_of([&] { disassembled(editor_lumps(image)); }).id == "bad-string");
}

}  // namespace edkit::tables

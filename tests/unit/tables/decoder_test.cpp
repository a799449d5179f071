#include <doctest/doctest.h>

#include <vector>

#include "edkit/superzz/tables/menu.hpp"
#include "edkit/superzz/tables/reveal.hpp"
#include "edkit/superzz/tables/which.hpp"

namespace edkit::tables {
namespace {

/// Headings, each with that many items under it.
MenuLayout layout_of(std::initializer_list<std::size_t> sections) {
  std::vector<Instruction> entries;
  for (const std::size_t items : sections) {
    entries.push_back({&type_of(Op::menu_heading)});
    entries.insert(entries.end(), items, {&type_of(Op::menu_item)});
  }
  return lay_out_menu(entries);
}

}  // namespace

TEST_CASE("an editor's instructions have the lengths that the editor steps over") {
  const std::vector<std::pair<Cell, std::size_t>> lengths{
      {0, 1},    {'C', 1},    {'E', 1},  {1, 2},    {0x0104, 2}, {0x3205, 2}, {':', 2}, {';', 2},
      {'=', 2},  {'H', 2},    {'M', 2},  {'O', 2},  {'S', 2},    {'/', 3},    {'@', 3}, {'P', 3},
      {0xC2, 3}, {0x41C3, 3}, {0xCC, 3}, {0xCF, 3}, {'V', 4},    {0xCE, 5},   {2, 5},   {0x0603, 7},
  };
  for (const auto& [first, length] : lengths) {
    world::Image image;
    image.cells[code_start] = first;
    const Tables tables{image};
    const Instruction found = decode(tables, TableKind::editor, code_start);
    CHECK(found.op() != Op::unknown);
    CHECK(found.cells.size() == length);
  }
  CHECK(editor_type_of('B').op == Op::unknown);
}

TEST_CASE("a zero is an immediate command only at the start of a menu") {
  const Tables empty;
  CHECK(decode(empty, TableKind::menu, code_start, true).op() == Op::immediate);
  CHECK(decode(empty, TableKind::menu, code_start).op() == Op::menu_item);
}

TEST_CASE("an instruction in the last cell of memory has zeros for operands") {
  world::Image image;
  image.cells.back() = 0xFF03;
  const Tables tables{image};
  const Instruction found = decode(tables, TableKind::editor, memory_size - 1);
  REQUIRE(found.pairs().size() == 255);
  CHECK(found.pairs().back() == 0);
  CHECK(decode(tables, TableKind::editor, found.next()).op() == Op::end);
}

TEST_CASE("a field is read and stored with its shift, width and inverse") {
  CHECK(Which{0x0034}.read(0xB6) == 11);
  CHECK(Which{0x8034}.read(0xB6) == 4);
  CHECK(Which{0x80F0}.read(0xB6) == 0xFF49);
  CHECK(Which{0x0034}.stored(0xB6, 5) == 0x56);
  CHECK(Which{0x0030}.stored(0xB6, 20) == 0xB4);
  CHECK(Which{0x8010}.stored(0xB6, 0) == 0xB7);
  CHECK(Which{0x1174}.stored(0x1234, 0xAB) == 0x1AB4);
  CHECK(Which{0x7030}.stored(0x12345678, 1) == 0x5671);
  CHECK_FALSE(condition_passes(0x7FFF, 182));
}

TEST_CASE("a field is put into words") {
  CHECK(Which{0x0534}.describe() == "bits 4-7 of the parameter");
  CHECK(Which{0x92F0}.describe() == "Misc2, inverted");
  CHECK(Which{0x3AF0}.describe() == "the west exit");
  CHECK(Which{0x7207}.describe() == "bit 7 of register C");
  CHECK(Which{0x3300}.target() == Target::invalid);
  CHECK(describe_bits(0x80000107) == "bits 0-2, 8 and 31");
}

TEST_CASE("match codes ignore the upper bits, and attribute bits stop at 31") {
  CHECK(match_of(0xE105) == Match{Match::Test::kind, 5});
  CHECK(match_of(0x029F) == Match{Match::Test::attribute_set, 31});
  CHECK(match_of(0x02A0).test == Match::Test::undefined);
  CHECK(match_of(0xF800).test == Match::Test::end);
}

TEST_CASE("a menu gets a second column when it reaches row 22") {
  CHECK_FALSE(layout_of({19}).two_columns);
  CHECK(layout_of({19}).places.back() == MenuPlace{0, 21});
  CHECK(layout_of({20}).places.front() == MenuPlace{1, 2});
  const MenuLayout layout = layout_of({12, 8});
  CHECK(layout.places[12] == MenuPlace{0, 14});
  CHECK(layout.places[13] == MenuPlace{1, 2});
  CHECK(layout.places.back() == MenuPlace{1, 10});
}

}  // namespace edkit::tables

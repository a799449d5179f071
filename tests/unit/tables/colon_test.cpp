#include <doctest/doctest.h>

#include "edkit/superzz/tables/colon/command.hpp"

namespace edkit::tables::colon {
namespace {

Command accepted(std::string_view text) {
  const auto parsed = parse(text);
  REQUIRE(std::holds_alternative<Command>(parsed));
  return std::get<Command>(parsed);
}

}  // namespace

TEST_CASE("a minus sign applies to the cursor, not to the number") {
  const Command command = accepted("-3,+1:,- mark");
  REQUIRE(command.points.size() == 2);
  CHECK(command.points[0].x.at(2) == 1);
  CHECK(command.points[0].y.at(5) == 6);
  CHECK(command.points[1].x.at(2) == 2);
  CHECK(command.points[1].y.at(0) == 0xFFFF);
}

TEST_CASE("filters keep their order, their numbers and their defaults") {
  const Command command = accepted("~&~[_<1e>Wall]~+1-2/r/s7 wu Gem<0A>");
  CHECK(command.prefix == Prefix::unmarked);
  CHECK(command.type->verb == Verb::write_under);
  REQUIRE(command.filters.size() == 4);
  CHECK(command.filters[0].test == Filter::Test::under_tile);
  CHECK(command.filters[0].inverted);
  CHECK(command.filters[0].tile.color == 0x1E);
  CHECK_FALSE(command.filters[1].inverted);
  CHECK(command.filters[1].numbers == std::vector{1, -2});
  CHECK(command.filters[2].numbers == std::vector{2, 1});
  CHECK(command.filters[3].numbers == std::vector{7});
  CHECK(command.tile->name == "Gem");
  CHECK(command.tile->parameter == 0x0A);
  CHECK_FALSE(command.tile->color);
}

TEST_CASE("the words of boardinfo and modify") {
  const Command info = accepted("bi s3 +0PO");
  REQUIRE(info.board_info.size() == 2);
  CHECK(info.board_info[0].value == 3);
  CHECK(info.board_info[1].operation == '+');
  CHECK(info.board_info[1].value == 0x51);

  const Command modify = accepted("mod umc^$7F op");
  REQUIRE(modify.modifications.size() == 2);
  CHECK(modify.modifications[0].layers == "um");
  CHECK(modify.modifications[0].operation == '^');
  CHECK(modify.modifications[0].value == 0x7F);
  CHECK(modify.modifications[1].operation == 0);
}

TEST_CASE("what the editor passes over in silence does not stop the command") {
  const Command command = accepted("bi +XP");
  CHECK(command.board_info.at(0).value == 0x10);
  CHECK_FALSE(command.flaw.empty());
}

TEST_CASE("escapes are split from left to right") {
  const std::vector<Piece> pieces = split_escapes("x```B`c`");
  REQUIRE(pieces.size() == 5);
  CHECK(pieces[1].text == "`");
  CHECK(pieces[2].kind == Piece::Kind::unsigned_register);
  CHECK(pieces[3].kind == Piece::Kind::signed_register);
  CHECK(pieces[3].register_number == 2);
  CHECK(pieces[4].kind == Piece::Kind::bad_escape);
}

}  // namespace edkit::tables::colon

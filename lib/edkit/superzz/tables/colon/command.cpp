#include "edkit/superzz/tables/colon/command.hpp"

#include <array>

#include "edkit/superzz/tables/calculation.hpp"
#include "edkit/superzz/tables/fields.hpp"

namespace edkit::tables::colon {
namespace {

using enum DefaultRange;

constexpr auto commands = std::to_array<CommandType>({
    {Verb::board, "board", "b", none, Argument::ignored, true},
    {Verb::export_board, "export", "ex", none, Argument::ignored, true},
    {Verb::import_board, "import", "im", none, Argument::ignored, true},
    {Verb::board_info, "boardinfo", "bi", none, Argument::board_info},
    {Verb::reseed, "reseed", "", none, Argument::number},
    {Verb::status, "status", "", none, Argument::on_off},
    {Verb::debug, "debug", "", none},
    {Verb::exchange_marks, "xmg", "", none},
    {Verb::place, "place", "p", cursor, Argument::tile},
    {Verb::write, "write", "w", cursor, Argument::tile},
    {Verb::write_under, "writeunder", "wu", cursor, Argument::tile},
    {Verb::floor_place, "floorplace", "fp", cursor, Argument::tile},
    {Verb::erase, "delete", "d", cursor},
    {Verb::erase_twice, "deletex", "dx", cursor},
    {Verb::color, "color", "c", cursor, Argument::color},
    {Verb::over_color, "overcolor", "oc", cursor, Argument::color},
    {Verb::over_place, "overplace", "op", cursor},
    {Verb::over_erase, "overdelete", "od", cursor},
    {Verb::exchange_layer, "exchangelayer", "xl", cursor},
    {Verb::mark, "mark", "m", cursor},
    {Verb::unmark, "unmark", "u", cursor},
    {Verb::toggle, "toggle", "t", cursor},
    {Verb::mark_only, "markonly", "mo", cursor},
    {Verb::modify, "modify", "mod", cursor, Argument::modify},
    {Verb::count, "count", "co", whole_board},
    {Verb::horizontal_flip, "hflip", "", area},
    {Verb::vertical_flip, "vflip", "", area},
    {Verb::over_horizontal_flip, "ohflip", "", area},
    {Verb::over_vertical_flip, "ovflip", "", area},
    {Verb::crop, "crop", "", area},
});

/// `escape` is a backquote and the character after it, if there is one.
Piece escape_piece(std::string_view escape) {
  if (escape == "``") return {Piece::Kind::literal, escape.substr(1)};
  const auto number = register_of_letter(escape.back());
  if (!number) return {Piece::Kind::bad_escape, escape};
  const bool upper_case = escape.back() == register_name(*number);
  return {upper_case ? Piece::Kind::unsigned_register : Piece::Kind::signed_register, escape,
          *number};
}

}  // namespace

std::span<const CommandType> command_types() {
  return commands;
}

std::vector<Piece> split_escapes(std::string_view text) {
  std::vector<Piece> pieces;
  while (!text.empty()) {
    const bool escape = text.front() == '`';
    const std::string_view part = text.substr(0, escape ? 2 : text.find('`'));
    pieces.push_back(escape ? escape_piece(part) : Piece{Piece::Kind::literal, part});
    text.remove_prefix(part.size());
  }
  return pieces;
}

}  // namespace edkit::tables::colon

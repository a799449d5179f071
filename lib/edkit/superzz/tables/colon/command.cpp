#include "edkit/superzz/tables/colon/command.hpp"

#include <algorithm>
#include <array>

#include "edkit/superzz/tables/calculation.hpp"
#include "edkit/superzz/tables/fields.hpp"

namespace edkit::tables::colon {
namespace {

using enum DefaultRange;

constexpr auto commands = std::to_array<CommandType>({
    {Verb::board, "board", "b", none, "goes to a board", Argument::ignored, true},
    {Verb::export_board, "export", "ex", none, "saves the board", Argument::ignored, true},
    {Verb::import_board, "import", "im", none, "loads the board", Argument::ignored, true},
    {Verb::board_info, "boardinfo", "bi", none, "changes the board info", Argument::board_info},
    {Verb::reseed, "reseed", "", none, "seeds the random numbers", Argument::number},
    {Verb::status, "status", "", none, "shows or hides the status line", Argument::on_off},
    {Verb::debug, "debug", "", none, "prints the editor's internals"},
    {Verb::exchange_marks, "xmg", "", none, "exchanges the two grids of marks"},
    {Verb::place, "place", "p", cursor, "places a tile, and keeps a floor under it",
     Argument::tile},
    {Verb::write, "write", "w", cursor, "writes a tile on the main layer", Argument::tile},
    {Verb::write_under, "writeunder", "wu", cursor, "writes an under tile", Argument::tile},
    {Verb::floor_place, "floorplace", "fp", cursor, "adds a floor where none is", Argument::tile},
    {Verb::erase, "delete", "d", cursor, "deletes the main tile, and raises the under tile"},
    {Verb::erase_twice, "deletex", "dx", cursor, "deletes the main and under tiles"},
    {Verb::color, "color", "c", cursor, "colours the main tile", Argument::color},
    {Verb::over_color, "overcolor", "oc", cursor, "colours the overlay", Argument::color},
    {Verb::over_place, "overplace", "op", cursor, "places the saved overlay tile"},
    {Verb::over_erase, "overdelete", "od", cursor, "deletes the overlay tile"},
    {Verb::exchange_layer, "exchangelayer", "xl", cursor, "exchanges the main and under tiles"},
    {Verb::mark, "mark", "m", cursor, "sets marks"},
    {Verb::unmark, "unmark", "u", cursor, "clears marks"},
    {Verb::toggle, "toggle", "t", cursor, "flips marks"},
    {Verb::mark_only, "markonly", "mo", cursor, "sets marks, and clears all others"},
    {Verb::modify, "modify", "mod", cursor, "changes fields of tiles", Argument::modify},
    {Verb::count, "count", "co", whole_board, "shows how many positions match"},
    {Verb::horizontal_flip, "hflip", "", area, "mirrors the tiles left to right"},
    {Verb::vertical_flip, "vflip", "", area, "mirrors the tiles top to bottom"},
    {Verb::over_horizontal_flip, "ohflip", "", area, "mirrors the overlay left to right"},
    {Verb::over_vertical_flip, "ovflip", "", area, "mirrors the overlay top to bottom"},
    {Verb::crop, "crop", "", area, "cuts the board down to the range"},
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

std::vector<TileName> Command::tiles() const {
  std::vector<TileName> found;
  for (const Filter& filter : filters) {
    if (!filter.tile.name.empty()) found.push_back(filter.tile);
  }
  if (tile) found.push_back(*tile);
  return found;
}

bool Command::is_changed_by_cut() const {
  return number || color || !tiles().empty() || !board_info.empty() || !modifications.empty();
}

bool Command::starts_at_cursor() const {
  if (prefix != Prefix::none) return prefix == Prefix::cursor;
  return filters.empty() && type->range == DefaultRange::cursor;
}

bool Command::is_filtered() const {
  return !filters.empty() || prefix == Prefix::marked || prefix == Prefix::unmarked;
}

bool Command::needs_points_on_board() const {
  // These commands check each position themselves, or never read its tiles.
  constexpr std::array safe_verbs{Verb::mark, Verb::unmark, Verb::toggle, Verb::count};
  return !is_filtered() && std::ranges::count(safe_verbs, type->verb) == 0;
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

std::string expanded(std::span<const Piece> pieces, char digit) {
  std::string text;
  for (const Piece& piece : pieces) {
    if (piece.kind == Piece::Kind::signed_register) text += '+';
    text += piece.is_register() ? std::string_view{&digit, 1} : piece.text;
  }
  return text;
}

}  // namespace edkit::tables::colon

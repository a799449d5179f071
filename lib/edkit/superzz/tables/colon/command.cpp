#include "edkit/superzz/tables/colon/command.hpp"

#include <algorithm>
#include <array>

#include "edkit/superzz/tables/calculation.hpp"
#include "edkit/superzz/tables/fields.hpp"

namespace edkit::tables::colon {
namespace {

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

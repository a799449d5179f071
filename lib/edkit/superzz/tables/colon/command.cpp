#include "edkit/superzz/tables/colon/command.hpp"

#include <algorithm>
#include <array>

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

bool Command::is_filtered() const {
  return !filters.empty() || prefix == Prefix::marked || prefix == Prefix::unmarked;
}

bool Command::needs_points_on_board() const {
  // These test each position themselves, or do not look at it.
  constexpr std::array safe_verbs{Verb::mark, Verb::unmark, Verb::toggle, Verb::count};
  return !is_filtered() && std::ranges::count(safe_verbs, type->verb) == 0;
}

}  // namespace edkit::tables::colon

// The strings of calculations and colon commands, spelled out part by part.

#include <fmt/ranges.h>

#include <array>
#include <variant>
#include <vector>

#include "edkit/base/text.hpp"
#include "edkit/superzz/tables/calculation.hpp"
#include "edkit/superzz/tables/colon/command.hpp"
#include "edkit/superzz/tables/text/text.hpp"

namespace edkit::tables {
namespace {

using Lines = std::vector<std::string>;

std::string variable_words(char letter) {
  constexpr std::array after_registers{
      "the saved tile's kind",   "the saved tile's colour", "the saved tile's parameter",
      "the saved tile's stat",   "the parameter",           "a copy of the selected stat's number",
      "the saved tile's colour", "the cursor's column",     "the cursor's row"};
  if (register_of_letter(letter)) return fmt::format("register {}", letter);
  return after_registers.at(calc_variables.find(letter) - register_count);
}

std::string calc_step_words(char c) {
  switch (calc_step(c)) {
    case CalcStep::store:
      return variable_words(c) + (c == 'T' ? " = W, if default colours are on" : " = W");
    case CalcStep::load: return "Z = W, then W = " + variable_words(to_upper(c));
    case CalcStep::digit: return fmt::format("Z = {}", c);
    case CalcStep::exchange: return "exchanges W and Z";
    case CalcStep::arithmetic:
      return fmt::format("W = W {} Z", std::string(c == '<' || c == '>' ? 2 : 1, c));
    case CalcStep::stop: return c == '?' ? "stops if W is 0" : "stops unless W is 0";
    default: return "means nothing";
  }
}

Lines calculation_lines(std::string_view text) {
  Lines lines{"W and Z start as the parameter"};
  for (const char c : text) {
    if (c != ' ') lines.push_back(fmt::format("{}  {}", c, calc_step_words(c)));
  }
  return lines;
}

std::string coordinate_words(colon::Coordinate coordinate, char cursor) {
  if (coordinate.cursor_factor == 0) return std::to_string(coordinate.offset);
  if (coordinate.cursor_factor < 0) return fmt::format("{}-{}", coordinate.offset, cursor);
  return coordinate.offset == 0 ? std::string{cursor}
                                : fmt::format("{}{:+}", cursor, coordinate.offset);
}

std::string range_words(const colon::Command& command) {
  if (command.points.empty())
    return command.starts_at_cursor() ? "at the cursor" : "on the whole board";
  Lines points;
  points.reserve(command.points.size());
  for (const auto& [x, y] : command.points) {
    points.push_back(fmt::format("({}, {})", coordinate_words(x, 'X'), coordinate_words(y, 'Y')));
  }
  const std::string words = (points.size() == 1 ? "at " : "from ") + join(points, " to ");
  return words.find_first_of("XY") == std::string::npos ? words
                                                        : words + ", with the cursor at (X, Y)";
}

std::string tile_words(const colon::TileName& tile) {
  return tile.name + (tile.color ? " in " + describe_color(*tile.color) : "") +
         (tile.parameter ? fmt::format(" with parameter {}", *tile.parameter) : "");
}

std::string filter_words(const colon::Filter& filter) {
  using enum colon::Filter::Test;
  const std::vector<int>& numbers = filter.numbers;
  const auto only = [&](const std::string& words) {
    return (filter.inverted ? "not " : "only ") + words;
  };
  switch (filter.test) {
    case tile: return only("where the main or under tile is " + tile_words(filter.tile));
    case main_tile: return only("where the main tile is " + tile_words(filter.tile));
    case under_tile: return only("where the under tile is " + tile_words(filter.tile));
    case marked: return only("where marked");
    case second_marked: return only("where marked in the second grid");
    case border: return only("on the border of the range");
    case stat:
      return only(numbers.empty() ? "where a tile has a stat"
                                  : fmt::format("where a tile has stat {}", numbers[0]));
    case modulo:
      return only(fmt::format("where ({}x + {}y) mod {} is {}", numbers[0], numbers[1], numbers[2],
                              fmt::join(numbers.begin() + 3, numbers.end(), " or ")));
    case random:
      return only(fmt::format("at {} in {} positions, by chance", numbers[1], numbers[0]));
    case queue: return only("while the tile queue has a tile, which it never has in a table");
    case offset:
      return fmt::format("moved by ({:+}, {:+}), if that is on the board", numbers[0], numbers[1]);
    case copy_color: return "taking the main tile's colour";
    case copy_tile: return "taking the main tile";
    case queue_or_saved: break;
  }
  return "taking the saved tile";
}

std::string board_info_words(const colon::BoardInfoWord& word) {
  if (word.operation == 's') return fmt::format("screen = {}", word.value);
  if (word.operation == 'u') return fmt::format("user data = {}", word.value);
  if (word.operation == '=') return fmt::format("flags = ${:02X}", word.value);
  return fmt::format("{} the flags ${:02X}", word.operation == '+' ? "sets" : "clears", word.value);
}

std::string modify_words(const colon::ModifyWord& word) {
  // The letters are the initials of the names.
  const auto named = [](std::string_view letters, Lines names) {
    std::erase_if(
        names, [&](const auto& name) { return letters.find(name[0]) == std::string_view::npos; });
    return join(names, " and ");
  };
  const std::string fields = fmt::format("{} {}", named(word.layers, {"under", "main", "overlay"}),
                                         named(word.fields, {"kind", "colour", "parameter"}));
  if (word.operation == 0) return fields + " = as in the saved tile";
  return fmt::format("{} {}{} {}", fields, word.operation, word.operation == '=' ? "" : "=",
                     word.value);
}

Lines command_lines(std::string_view text) {
  const auto parsed = colon::parse(text);
  const auto* command = std::get_if<colon::Command>(&parsed);
  if (command == nullptr) return {};
  const colon::CommandType& type = *command->type;
  Lines lines{std::string{type.purpose}};
  if (type.range != colon::DefaultRange::none) lines.push_back(range_words(*command));
  if (command->prefix == colon::Prefix::marked) lines.emplace_back("only where marked");
  if (command->prefix == colon::Prefix::unmarked) lines.emplace_back("not where marked");
  for (const auto& filter : command->filters) lines.push_back(filter_words(filter));
  for (const auto& word : command->board_info) lines.push_back(board_info_words(word));
  for (const auto& word : command->modifications) lines.push_back(modify_words(word));
  if (type.argument == colon::Argument::tile) {
    lines.push_back("the tile is " +
                    (command->tile ? tile_words(*command->tile) : "the saved tile"));
  } else if (type.argument == colon::Argument::color) {
    lines.push_back("the colour is " +
                    (command->color ? describe_color(*command->color) : "the saved tile's"));
  }
  return lines;
}

Lines escaped_command_lines(std::string_view text) {
  const std::vector<colon::Piece> pieces = colon::split_escapes(text);
  Lines lines = command_lines(expanded(pieces, '1'));
  for (const colon::Piece& piece : pieces) {
    if (!piece.is_register() || lines.empty()) continue;
    const bool has_sign = piece.kind == colon::Piece::Kind::signed_register;
    lines.push_back(fmt::format("{} is register {}, shown here as 1; {}", piece.text,
                                register_name(piece.register_number),
                                has_sign ? "it has a sign" : "a negative value skips the command"));
  }
  return lines;
}

}  // namespace

std::string explain_string(const Step& step, std::string_view text) {
  Lines lines;
  if (step.op() == Op::calculate) lines = calculation_lines(text);
  if (step.op() == Op::command && !text.empty()) lines = command_lines(text);
  if (step.op() == Op::escaped_command && !text.empty()) lines = escaped_command_lines(text);
  return printable_lines(join(lines, "\n"));
}

}  // namespace edkit::tables

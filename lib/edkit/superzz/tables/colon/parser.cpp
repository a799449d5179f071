#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <ranges>

#include "edkit/base/suggestion.hpp"
#include "edkit/base/text.hpp"
#include "edkit/superzz/tables/colon/command.hpp"

namespace edkit::tables::colon {
namespace {

constexpr std::size_t most_filters = 12;
constexpr std::size_t most_filter_numbers = 12;
constexpr std::string_view number_starts = "0123456789+-";
constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view hexadecimal_digits = "0123456789ABCDEFabcdef";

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
constexpr CommandType move_type{Verb::move, "", "", cursor, "moves the cursor"};

template <class... Args>
[[noreturn]] void syntax_error(fmt::format_string<Args...> format, Args&&... args) {
  throw Refusal{Refusal::Reason::syntax, fmt::format(format, std::forward<Args>(args)...)};
}

/// What is left to read of a command, or of a part of a command.
struct Scanner {
  std::string_view rest;
  const char* start = rest.data();

  std::size_t offset() const { return static_cast<std::size_t>(rest.data() - start); }
  bool at_end() const { return rest.empty(); }
  bool next_is_among(std::string_view characters) const {
    return !at_end() && characters.find(rest.front()) != std::string_view::npos;
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(taken.size());
    return taken;
  }
  char take_one() { return take(1).front(); }
  std::string_view take_until(char stop) { return take(rest.find(stop)); }
  std::string_view take_among(std::string_view characters) {
    return take(rest.find_first_not_of(characters));
  }
  bool skip(std::string_view text) { return rest.starts_with(text) && !take(text.size()).empty(); }

  /// An optional sign and digits. A number that is too large counts as the largest.
  std::optional<int> take_number(int base = 10) {
    constexpr std::int64_t largest = std::numeric_limits<int>::max();
    const int sign = next_is_among("+-") && take_one() == '-' ? -1 : 1;
    const std::string_view found = take_among(base == 10 ? decimal_digits : hexadecimal_digits);
    if (found.empty()) return std::nullopt;
    return sign * static_cast<int>(std::min(parse_integer(found, base).value_or(largest), largest));
  }
};

/// `<hh>`, if a `<` is next.
std::optional<std::uint8_t> read_tile_byte(Scanner& in, std::string_view what) {
  if (!in.skip("<")) return std::nullopt;
  const std::string_view found = in.take_among(hexadecimal_digits);
  if (found.size() != 2 || !in.skip(">"))
    syntax_error("a tile's {} is two hexadecimal digits in angle brackets, such as <0E>", what);
  return static_cast<std::uint8_t>(*parse_integer(found, 16));
}

std::uint16_t read_board_flags(Scanner& in, Command& command) {
  constexpr std::string_view letter_of_bit = "0123PNO";
  unsigned flags = 0;
  for (const char letter : in.take_until(' ')) {
    if (const std::size_t bit = letter_of_bit.find(letter); bit != std::string_view::npos) {
      flags |= 1U << bit;
    } else {
      command.note_flaw(fmt::format("'{}' is no board flag; they are 0 to 3, P, N and O", letter));
    }
  }
  return static_cast<std::uint16_t>(flags);
}

BoardInfoWord read_board_info_word(Scanner& in, Command& command) {
  if (in.next_is_among("=+-")) return {in.take_one(), read_board_flags(in, command)};
  const char start = in.take_one();
  if (start != 's' && start != 'u')
    syntax_error("a word of 'boardinfo' starts with s, u, =, + or -, not with '{}'", start);
  const std::optional<int> number = in.take_number();
  if (!number) command.note_flaw(fmt::format("'{}' needs a number after it", start));
  return {start, static_cast<std::uint16_t>(number.value_or(0))};
}

std::uint8_t read_modify_value(Scanner& in, Command& command, char operation) {
  const int base = in.skip("$") ? 16 : 10;
  const std::optional<int> value = in.take_number(base);
  if (!in.at_end()) {
    syntax_error("'{}' follows the number in 'modify'; a number is decimal, or starts with $",
                 in.rest);
  }
  if (!value) {
    command.note_flaw(fmt::format("'{}' needs a number after it", operation));
  } else if (*value < -0x80 || *value > 0xFF) {
    command.note_flaw(fmt::format("the fields of a tile hold 0 to 255, not {}", *value));
  }
  return static_cast<std::uint8_t>(value.value_or(0));
}

ModifyWord read_modify_word(Scanner in, Command& command) {
  const std::string_view text = in.rest;
  ModifyWord word;
  while (in.next_is_among("umokcp")) {
    std::string& letters = in.next_is_among("umo") ? word.layers : word.fields;
    letters += in.take_one();
  }
  if (in.next_is_among("=+-&|^")) {
    word.operation = in.take_one();
    word.value = read_modify_value(in, command, word.operation);
  } else if (!in.at_end()) {
    syntax_error(
        "'{}' in 'modify' is no layer (u, m, o), field (k, c, p) or operator (= + - & | ^)",
        in.rest.front());
  }
  if (word.layers.empty() || word.fields.empty()) {
    command.note_flaw(fmt::format("'{}' modifies nothing, because it names no {}", text,
                                  word.layers.empty() ? "layer (u, m, o)" : "field (k, c, p)"));
  }
  return word;
}

int read_on_off(Scanner in, Command& command) {
  if (in.next_is_among("01")) return in.take_one() - '0';
  command.note_flaw(
      fmt::format("'{}' takes 0 or 1, and ignores '{}'", command.type->name, in.rest));
  return -1;
}

std::uint8_t read_color(Scanner& in) {
  in.take_among(" ");
  if (!in.skip("0x")) in.skip("0X");
  return static_cast<std::uint8_t>(in.take_number(16).value_or(0));
}

/// Reads all that is left as `<cc>Name<pp>`.
TileName read_tile(Scanner in, Command& command) {
  TileName tile;
  tile.color = read_tile_byte(in, "colour");
  tile.name = in.take_until('<');
  if (tile.name.empty() || tile.name.find('>') != std::string::npos) {
    syntax_error("a tile is written as Name, <cc>Name or <cc>Name<pp>");
  }
  tile.parameter = read_tile_byte(in, "parameter");
  if (!in.at_end()) command.note_flaw(fmt::format("'{}' follows the tile", in.rest));
  return tile;
}

/// Reads all that is left as the argument of `command`, whose type is known.
void read_argument(Scanner in, Command& command) {
  if (in.at_end()) return;
  switch (command.type->argument) {
    case Argument::ignored: break;
    case Argument::number: command.number = in.take_number().value_or(0); break;
    case Argument::on_off: command.number = read_on_off(in, command); break;
    case Argument::tile: command.tile = read_tile(in, command); break;
    case Argument::color: command.color = read_color(in); break;
    case Argument::board_info:
      for (in.take_among(" "); !in.at_end(); in.take_among(" "))
        command.board_info.push_back(read_board_info_word(in, command));
      break;
    case Argument::modify:
      for (in.take_among(" "); !in.at_end(); in.take_among(" ")) {
        command.modifications.push_back(read_modify_word({in.take_until(' ')}, command));
      }
      break;
  }
}

Prefix read_prefix(Scanner& in) {
  if (in.skip("~&")) return Prefix::unmarked;
  if (in.skip("&")) return Prefix::marked;
  if (in.skip("%")) return Prefix::whole_board;
  return in.skip(".") ? Prefix::cursor : Prefix::none;
}

Coordinate read_coordinate(Scanner& in) {
  int sign = 0;
  if (in.next_is_among("+-")) sign = in.take_one() == '-' ? -1 : 1;
  const std::string_view digits = in.take_among(decimal_digits);
  if (digits.empty()) return {sign, 1};
  std::uint16_t number = 0;
  for (const char digit : digits) number = static_cast<std::uint16_t>((10 * number) + digit - '0');
  // The sign goes to the cursor, not to the number: `-3` is 3 minus the cursor.
  return {number, sign};
}

Point read_point(Scanner& in) {
  const Coordinate x = read_coordinate(in);
  if (!in.skip(",")) syntax_error("a point is written as x,y");
  return {x, read_coordinate(in)};
}

void read_range(Scanner& in, Command& command) {
  command.prefix = read_prefix(in);
  if (!in.next_is_among(number_starts) && !in.next_is_among(",")) return;
  if (command.prefix == Prefix::whole_board || command.prefix == Prefix::cursor) {
    syntax_error("no point can follow '%' or '.'; write '~' before a filter that has a sign");
  }
  command.points.push_back(read_point(in));
  if (in.skip(":")) command.points.push_back(read_point(in));
}

Filter read_tile_filter(Scanner& in, Command& command) {
  Filter filter;
  if (in.skip("=")) filter.test = Filter::Test::main_tile;
  if (in.skip("_")) filter.test = Filter::Test::under_tile;
  const std::string_view tile = in.take_until(']');
  if (!command.cut) command.cut = in.offset();
  if (!in.skip("]")) syntax_error("a '[' has no ']'");
  filter.tile = read_tile({tile}, command);
  return filter;
}

Filter read_offset_filter(Scanner& in) {
  const std::optional<int> dx = in.take_number();
  const std::optional<int> dy = in.next_is_among("+-") ? in.take_number() : std::nullopt;
  if (!dx || !dy) syntax_error("an offset is two numbers with signs, such as +1-2");
  return {Filter::Test::offset, false, {}, {*dx, *dy}};
}

std::vector<int> read_filter_numbers(Scanner& in) {
  std::vector<int> numbers;
  while (numbers.size() < most_filter_numbers && in.next_is_among(number_starts)) {
    const std::optional<int> number = in.take_number();
    if (!number) syntax_error("a sign in a filter has no digits after it");
    numbers.push_back(*number);
    if (!in.skip(",")) break;
  }
  return numbers;
}

Filter read_letter_filter(Scanner& in) {
  if (!in.next_is_among("bmqrsxCQT")) {
    syntax_error("'/{}' is no filter; the letters are b, m, q, r, s, x, C, Q and T",
                 in.rest.substr(0, 1));
  }
  Filter filter{static_cast<Filter::Test>(in.take_one())};
  std::vector<int>& numbers = filter.numbers = read_filter_numbers(in);
  if (filter.test == Filter::Test::modulo) {
    if (numbers.size() < 4) syntax_error("'/m' needs at least four numbers: A,B,M,R");
    if (numbers[2] == 0) numbers[2] = 1;
  } else if (filter.test == Filter::Test::random) {
    numbers = {numbers.empty() || numbers[0] == 0 ? 2 : numbers[0],
               numbers.size() < 2 ? 1 : numbers[1]};
  }
  return filter;
}

std::optional<Filter> read_filter(Scanner& in, Command& command) {
  const bool inverted = in.skip("~");
  if (in.next_is_among("+-")) return read_offset_filter(in);
  if (!in.next_is_among("[&/")) {
    if (inverted) command.note_flaw("'~' inverts a filter, but none follows it");
    return std::nullopt;
  }
  Filter filter{Filter::Test::marked};
  const char start = in.take_one();
  if (start == '[') filter = read_tile_filter(in, command);
  if (start == '/') filter = read_letter_filter(in);
  filter.inverted = inverted;
  return filter;
}

void read_filters(Scanner& in, Command& command) {
  while (auto filter = read_filter(in, command)) {
    if (command.filters.size() == most_filters) {
      syntax_error("a command can have at most {} filters", most_filters);
    }
    command.filters.push_back(std::move(*filter));
  }
}

bool is_single_position(const Command& command) {
  if (!command.filters.empty()) return false;
  if (!command.points.empty()) return command.points.front() == command.points.back();
  return command.prefix == Prefix::none || command.prefix == Prefix::cursor;
}

const CommandType& read_name(Scanner& in, Command& command) {
  constexpr auto unknown = Refusal::Reason::unknown_command;
  in.skip(" ");
  const std::string_view name = in.take_until(' ');
  if (!command.cut && !in.at_end()) command.cut = in.offset();
  in.skip(" ");
  if (name.empty()) throw Refusal{unknown, "a space stands where the command's name is due"};
  for (const CommandType& type : commands) {
    if (name == type.name || name == type.short_name) return type;
  }
  const auto names = std::views::transform(commands, &CommandType::name);
  throw Refusal{unknown,
                fmt::format("there is no command '{}'{}", name, did_you_mean(name, names))};
}

void check_use(const Command& command) {
  const CommandType& type = *command.type;
  const bool picks = command.is_filtered();
  const bool has_range = picks || command.prefix != Prefix::none || !command.points.empty();
  if (type.restricted) {
    throw Refusal{Refusal::Reason::restricted,
                  fmt::format("'{}' does nothing when a table runs it", type.name)};
  }
  if (type.range == DefaultRange::none && has_range)
    syntax_error("'{}' takes no range or filter", type.name);
  if (type.range == DefaultRange::area && picks)
    syntax_error("'{}' takes a rectangle, but no marks or filters", type.name);
}

}  // namespace

std::variant<Command, Refusal> parse(std::string_view text) {
  Scanner in{text};
  Command command{&move_type};
  try {
    read_range(in, command);
    read_filters(in, command);
    if (in.at_end() && is_single_position(command)) return command;
    if (in.at_end()) syntax_error("the range has no command after it");
    command.type = &read_name(in, command);
    check_use(command);
    read_argument(in, command);
    return command;
  } catch (Refusal& refusal) {
    return std::move(refusal);
  }
}

}  // namespace edkit::tables::colon

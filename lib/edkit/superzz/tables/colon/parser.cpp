#include "edkit/base/suggestion.hpp"
#include "edkit/superzz/tables/colon/command.hpp"
#include "edkit/superzz/tables/colon/scanner.hpp"

namespace edkit::tables::colon {
namespace {

constexpr std::size_t most_filters = 12;
constexpr std::size_t most_filter_numbers = 12;
constexpr std::string_view number_starts = "0123456789+-";
constexpr CommandType move_type{Verb::move, "", "", DefaultRange::cursor, "moves the cursor"};

Prefix read_prefix(Scanner& in) {
  if (in.skip("~&")) return Prefix::unmarked;
  if (in.skip("&")) return Prefix::marked;
  if (in.skip("%")) return Prefix::whole_board;
  return in.skip(".") ? Prefix::cursor : Prefix::none;
}

Coordinate read_coordinate(Scanner& in) {
  int sign = 0;
  if (in.next_is_among("+-")) sign = in.take_one() == '-' ? -1 : 1;
  const std::string_view digits = in.take_among(Scanner::digits);
  if (digits.empty()) return {sign, 1};
  std::uint16_t number = 0;
  for (const char digit : digits) number = static_cast<std::uint16_t>((10 * number) + digit - '0');
  // The sign goes to the cursor, not to the number: `-3` is 3 minus the cursor.
  return {number, sign};
}

Point read_point(Scanner& in) {
  const Coordinate x = read_coordinate(in);
  if (!in.skip(",")) in.syntax_error("a point is written as x,y");
  return {x, read_coordinate(in)};
}

void read_range(Scanner& in, Command& command) {
  command.prefix = read_prefix(in);
  if (!in.next_is_among(number_starts) && !in.next_is_among(",")) return;
  if (command.prefix == Prefix::whole_board || command.prefix == Prefix::cursor) {
    in.syntax_error("no point can follow '%' or '.'; write '~' before a filter that has a sign");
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
  if (!in.skip("]")) in.syntax_error("a '[' has no ']'");
  filter.tile = read_tile(in.over(tile), command);
  return filter;
}

Filter read_offset_filter(Scanner& in) {
  const std::optional<int> dx = in.take_number();
  const std::optional<int> dy = in.next_is_among("+-") ? in.take_number() : std::nullopt;
  if (!dx || !dy) in.syntax_error("an offset is two numbers with signs, such as +1-2");
  return {Filter::Test::offset, false, {}, {dx.value_or(0), dy.value_or(0)}};
}

std::vector<int> read_filter_numbers(Scanner& in) {
  std::vector<int> numbers;
  while (numbers.size() < most_filter_numbers && in.next_is_among(number_starts)) {
    const std::optional<int> number = in.take_number();
    if (!number) in.syntax_error("a sign in a filter has no digits after it");
    numbers.push_back(number.value_or(0));
    if (!in.skip(",")) break;
  }
  return numbers;
}

Filter read_letter_filter(Scanner& in) {
  if (!in.next_is_among("bmqrsxCQT")) {
    in.syntax_error("'/{}' is no filter; the letters are b, m, q, r, s, x, C, Q and T",
                    in.rest().substr(0, 1));
    return {};
  }
  Filter filter{static_cast<Filter::Test>(in.take_one())};
  std::vector<int>& numbers = filter.numbers = read_filter_numbers(in);
  if (filter.test == Filter::Test::modulo) {
    if (numbers.size() < 4) {
      in.syntax_error("'/m' needs at least four numbers: A,B,M,R");
    } else if (numbers[2] == 0) {
      numbers[2] = 1;
    }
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
      in.syntax_error("a command can have at most {} filters", most_filters);
    }
    command.filters.push_back(std::move(*filter));
  }
}

bool is_single_position(const Command& command) {
  if (!command.filters.empty()) return false;
  if (!command.points.empty()) return command.points.front() == command.points.back();
  return command.prefix == Prefix::none || command.prefix == Prefix::cursor;
}

const CommandType* read_name(Scanner& in, Command& command) {
  in.skip(" ");
  const std::string_view name = in.take_until(' ');
  if (!command.cut && !in.at_end()) command.cut = in.offset();
  in.skip(" ");
  if (name.empty()) {
    in.refuse(Refusal::Reason::unknown_command, "a space stands where the command's name is due");
    return nullptr;
  }
  for (const CommandType& type : command_types()) {
    if (name == type.name || name == type.short_name) return &type;
  }
  Suggestion suggestion{name};
  for (const CommandType& type : command_types()) suggestion.consider(type.name);
  in.refuse(Refusal::Reason::unknown_command, "there is no command '{}'{}", name,
            suggestion.hint());
  return nullptr;
}

void check_use(Scanner& in, const Command& command) {
  const CommandType& type = *command.type;
  const bool picks = command.is_filtered();
  const bool has_range = picks || command.prefix != Prefix::none || !command.points.empty();
  if (type.restricted) {
    in.refuse(Refusal::Reason::restricted, "'{}' does nothing when a table runs it", type.name);
  } else if (type.range == DefaultRange::none && has_range) {
    in.syntax_error("'{}' takes no range or filter", type.name);
  } else if (type.range == DefaultRange::area && picks) {
    in.syntax_error("'{}' takes a rectangle, but no marks or filters", type.name);
  }
}

}  // namespace

std::variant<Command, Refusal> parse(std::string_view text) {
  std::optional<Refusal> refusal;
  Scanner in{text, refusal};
  Command command{&move_type};
  read_range(in, command);
  read_filters(in, command);
  if (in.at_end()) {
    if (!is_single_position(command)) in.syntax_error("the range has no command after it");
  } else if (const CommandType* type = read_name(in, command)) {
    command.type = type;
    check_use(in, command);
    read_argument(in, command);
  }
  if (refusal) return std::move(*refusal);
  return command;
}

}  // namespace edkit::tables::colon

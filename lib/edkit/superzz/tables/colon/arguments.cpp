#include <string>

#include "edkit/superzz/tables/colon/scanner.hpp"

namespace edkit::tables::colon {
namespace {

/// `<hh>`, if a `<` is next.
std::optional<std::uint8_t> read_tile_byte(Scanner& in, std::string_view what) {
  if (!in.skip("<")) return std::nullopt;
  const std::string_view found = in.take_among(Scanner::hexadecimal_digits);
  if (found.size() == 2 && in.skip(">")) {
    return static_cast<std::uint8_t>(*parse_integer(found, 16));
  }
  in.syntax_error("a tile's {} is two hexadecimal digits in angle brackets, such as <0E>", what);
  return std::nullopt;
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

void read_board_info_word(Scanner& in, Command& command) {
  const bool takes_number = in.next_is_among("su");
  const bool takes_flags = in.next_is_among("=+-");
  const char start = in.take_one();
  if (takes_number) {
    const std::optional<int> number = in.take_number();
    if (!number) command.note_flaw(fmt::format("'{}' needs a number after it", start));
    command.board_info.push_back({start, static_cast<std::uint16_t>(number.value_or(0))});
  } else if (takes_flags) {
    command.board_info.push_back({start, read_board_flags(in, command)});
  } else {
    in.syntax_error("a word of 'boardinfo' starts with s, u, =, + or -, not with '{}'", start);
  }
}

std::uint8_t read_modify_value(Scanner& in, Command& command, char operation) {
  const int base = in.skip("$") ? 16 : 10;
  const std::optional<int> value = in.take_number(base);
  if (!in.at_end()) {
    in.syntax_error("'{}' follows the number in 'modify'; a number is decimal, or starts with $",
                    in.rest());
  } else if (!value) {
    command.note_flaw(fmt::format("'{}' needs a number after it", operation));
  } else if (*value < -0x80 || *value > 0xFF) {
    command.note_flaw(fmt::format("the fields of a tile hold 0 to 255, not {}", *value));
  }
  return static_cast<std::uint8_t>(value.value_or(0));
}

ModifyWord read_modify_word(Scanner in, Command& command) {
  const std::string_view text = in.rest();
  ModifyWord word;
  while (in.next_is_among("umokcp")) {
    std::string& letters = in.next_is_among("umo") ? word.layers : word.fields;
    letters += in.take_one();
  }
  if (in.next_is_among("=+-&|^")) {
    word.operation = in.take_one();
    word.value = read_modify_value(in, command, word.operation);
  } else if (!in.at_end()) {
    in.syntax_error(
        "'{}' in 'modify' is no layer (u, m, o), field (k, c, p) or operator (= + - & | ^)",
        in.rest().front());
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
      fmt::format("'{}' takes 0 or 1, and ignores '{}'", command.type->name, in.rest()));
  return -1;
}

std::uint8_t read_color(Scanner& in) {
  in.take_among(" ");
  if (!in.skip("0x")) in.skip("0X");
  return static_cast<std::uint8_t>(in.take_number(16).value_or(0));
}

}  // namespace

TileName read_tile(Scanner in, Command& command) {
  TileName tile;
  tile.color = read_tile_byte(in, "colour");
  tile.name = in.take_until('<');
  if (tile.name.empty() || tile.name.find('>') != std::string::npos) {
    in.syntax_error("a tile is written as Name, <cc>Name or <cc>Name<pp>");
  }
  tile.parameter = read_tile_byte(in, "parameter");
  if (!in.at_end()) command.note_flaw(fmt::format("'{}' follows the tile", in.rest()));
  return tile;
}

void read_argument(Scanner in, Command& command) {
  if (in.at_end()) return;
  switch (command.type->argument) {
    case Argument::ignored: break;
    case Argument::number: command.number = in.take_number().value_or(0); break;
    case Argument::on_off: command.number = read_on_off(in, command); break;
    case Argument::tile: command.tile = read_tile(in, command); break;
    case Argument::color: command.color = read_color(in); break;
    case Argument::board_info:
      for (in.take_among(" "); !in.at_end(); in.take_among(" ")) read_board_info_word(in, command);
      break;
    case Argument::modify:
      for (in.take_among(" "); !in.at_end(); in.take_among(" ")) {
        command.modifications.push_back(read_modify_word(in.over(in.take_until(' ')), command));
      }
      break;
  }
}

}  // namespace edkit::tables::colon

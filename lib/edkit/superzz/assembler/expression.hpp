#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "edkit/superzz/assembler/state.hpp"

namespace edkit::assembler {

/// The result of an expression.
struct Value {
  Span span;
  std::int32_t number = 0;
  /// How much `number` would grow if `@` grew by 1.
  std::int32_t step = 0;
  Meaning meaning = Meaning::number;
  /// The expression uses a name from a later line, so no size may depend on the value.
  bool forward = false;
  /// False if the value depends on an error that is already reported.
  bool known = true;
};

/// The values that an operand may have, and the operand's name in messages.
struct Range {
  std::int32_t min;
  std::int32_t max;
  std::string_view subject;

  constexpr bool holds(std::int32_t number) const { return number >= min && number <= max; }
};

/// The negative half is for masks made with `ISNT`.
constexpr Range cell_range{-0x10000, 0xFFFF, "a cell"};
constexpr Range address_range{0, 0xFFFF, "an address"};
constexpr Range element_range{0, 0xFF, "an element"};

/// Reads an expression, and the blanks before it. Its strings go into the table of `segment`.
Value read_value(State& state, Segment& segment);
inline Value read_value(State& state) {
  return read_value(state, state.program);
}

void report_out_of_range(State& state, const Value& value, const Range& range);

/// Reports a value outside `range`. Returns whether the value can be used.
inline bool check(State& state, const Value& value, const Range& range) {
  if (value.known && !range.holds(value.number)) report_out_of_range(state, value, range);
  return value.known && range.holds(value.number);
}
/// Reports a value that uses a later line. For operands that decide a size, address or constant.
Value without_forward_names(State& state, Value value);
/// Reads an expression for a whole cell of the game's memory.
std::int32_t read_cell(State& state);

/// A register's code: 0 to 7 for A to H, and 8 to 15 for S to Z.
constexpr std::optional<std::int32_t> register_code(char letter) {
  if (letter >= 'A' && letter <= 'H') return letter - 'A';
  if (letter >= 'S' && letter <= 'Z') return letter - 'S' + 8;
  return std::nullopt;
}

/// Skips blanks, and tells whether a single letter follows. Every name is longer than that.
inline bool at_register(Scanner& in) {
  in.skip_blanks();
  return is_upper(in.peek()) && !in_name(in.peek_second());
}

[[noreturn]] void reject_register(Scanner& in);

/// Reads a letter that stands alone, and returns its `register_code`.
inline std::int32_t read_register(State& state) {
  if (!at_register(state.in) || !register_code(state.in.peek())) reject_register(state.in);
  return *register_code(state.in.take());
}

}  // namespace edkit::assembler

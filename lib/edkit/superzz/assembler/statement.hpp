#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "edkit/base/source.hpp"
#include "edkit/superzz/world/image.hpp"

namespace edkit::assembler {

/// The most bytes that a name or a string holds.
constexpr std::size_t longest_text = 80;

/// What a mnemonic does. The order matters to `is_game_code` and `is_editor_line`.
enum class Operation : std::uint8_t {
  /// A label on a line of its own.
  none,
  /// Any instruction of the game's machine.
  instruction,
  at,
  data,
  fill,
  pt,
  ta,
  ev,
  com,
  str,
  is,
  isnt,
  ass,
  counters,
  ed,
  ed0,
  ed1,
  ed2,
  ed3,
  ed4,
  ed5,
  ed6,
  ed7,
};

constexpr bool is_game_code(Operation operation) {
  return operation >= Operation::instruction && operation <= Operation::str;
}

constexpr bool is_editor_line(Operation operation) {
  return operation >= Operation::ed;
}

/// What the author took a value to be, which its cell no longer shows.
enum class Meaning : std::uint8_t {
  number,
  /// The expression holds a string literal, which is numbered in the table of its own line.
  string,
  /// It holds a name defined by `IS "text"`, which is numbered in the game's table.
  program_string,
  /// `@`, or the label of any line but an editor line.
  program_address,
  editor_address,
};

/// An operand of an editor line, as written.
struct Operand {
  Span span;
  /// Before it was cut to its field. A register counts from 0 for A. The text of `ED2` is the
  /// number of the string without its tilde.
  std::int32_t value = 0;
  Meaning meaning = Meaning::number;
  /// Which of the statement's cells it went into. The first two operands of `ED5` share one, as
  /// does each pair of `ED3`. It is 0 for both operands of `ED0` and `ED1`.
  std::uint32_t cell = 0;
};

/// A line that has a label or a mnemonic.
struct Statement {
  Operation operation = Operation::none;
  std::uint32_t line = 0;
  /// The name or `1H`, without a colon. False if the line has none.
  Span label;
  Span mnemonic;
  /// From the mnemonic to the end of the last operand.
  Span span;
  /// Where the next cell of its memory was due as the line began. It is also the value of `ED0`
  /// and `ED1` with no second operand.
  std::uint32_t address = 0;
  /// The value that the line gave its label.
  std::int32_t label_value = 0;
  /// What the line put at `address` and after.
  std::vector<world::Cell> cells;
  /// Only editor lines have them.
  std::vector<Operand> operands;
  /// The line has an error, or uses a name whose line has one; see `Options::lenient`. If it could
  /// not be read to its end, it has one operand and, unless it is a root, one meaningless cell.
  bool broken = false;
};

/// The only right way to mend an error, such as `$FF` for `$ff`.
struct Correction {
  Span span;
  std::string text;
  /// That of the error.
  std::string_view id;
};

}  // namespace edkit::assembler

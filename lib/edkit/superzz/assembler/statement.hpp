#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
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

/// What a value stood for in the source. The assembled cell no longer shows this.
enum class Meaning : std::uint8_t {
  number,
  /// The expression has a string literal. Editor lines and game code number strings separately.
  string,
  /// The expression has a name defined by `IS "text"`, so it numbers one of the game's strings.
  program_string,
  /// `@`, or the label of any line but an editor line.
  program_address,
  editor_address,
};

/// An operand of an editor line, as written.
struct Operand {
  Span span;
  /// The value before it was cut to its field. Register A is 0. For the text of `ED2`, the value is
  /// the number of the string without its tilde.
  std::int32_t value = 0;
  Meaning meaning = Meaning::number;
  /// The index of the statement's cell that holds the operand. The first two operands of `ED5`
  /// share a cell, as does each pair of `ED3`. Both operands of `ED0` and `ED1` have index 0.
  std::uint32_t cell = 0;
};

/// A line that has a label or a mnemonic.
struct Statement {
  Operation operation = Operation::none;
  std::uint32_t line = 0;
  /// The name or `1H`, without a colon. Empty if the line has no label.
  Span label;
  Span mnemonic;
  /// From the mnemonic to the end of the last operand.
  Span span;
  /// The position in the game's or the editor's memory as the line began. It is also the value of
  /// `ED0` and `ED1` with no second operand.
  std::uint32_t address = 0;
  /// The value that the line gave its label.
  std::int32_t label_value = 0;
  /// What the line put at `address` and after.
  std::vector<world::Cell> cells;
  /// Empty except for editor lines.
  std::vector<Operand> operands;
  /// The line has an error, or uses a name from a line with an error; see `Options::lenient`. After
  /// a syntax error the statement has one operand and, unless it is a root, one dummy cell.
  bool broken = false;
};

/// The opcode of a mnemonic that is newer than the engine's sources from which edkit was written.
constexpr std::uint16_t unknown_opcode = 0x17F;

struct Mnemonic {
  Operation operation = Operation::none;
  /// The low bits of an instruction's first cell.
  std::uint16_t opcode = 0;
};

/// The result has `Operation::none` if there is no such mnemonic.
Mnemonic find_mnemonic(std::string_view name);
std::vector<std::string_view> all_mnemonics();

}  // namespace edkit::assembler

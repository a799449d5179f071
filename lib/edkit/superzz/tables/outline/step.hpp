#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "edkit/superzz/assembler/statement.hpp"
#include "edkit/superzz/tables/instruction.hpp"

namespace edkit::tables {

/// Why the operands of an instruction or a root cannot be trusted.
enum class Fault : std::uint8_t {
  none,
  /// `ED` where `ED2` belongs, or the other way round.
  wrong_mnemonic,
  wrong_length,
  wrong_type,
  out_of_range,
  /// `ED 0` after a menu's first entry.
  misplaced_immediate,
  /// The statement did not assemble, and the assembler has said why.
  broken,
};

/// An instruction as its author meant it, whereas `decode` gives what the editor reads. A faulty
/// step keeps its type, so that one slip does not upset the rest of the table, but it may have any
/// number of cells. The rules skip a step of `Op::unknown`.
struct Step : Instruction {
  /// Null without a source.
  const assembler::Statement* statement = nullptr;
  Fault fault = Fault::none;
  /// Whether a table starts here.
  bool is_entry = false;

  /// Whether the step's operands may be read.
  bool valid() const { return fault == Fault::none && op() != Op::unknown; }
  /// Whether the step has a cell for each operand of its type, even if the step is faulty.
  bool whole() const { return cells.size() == 1 + type->operand_count; }
  /// The mnemonic that made the first cell. The later steps of a statement count as plain `ED`.
  assembler::Operation mnemonic() const;
  /// The step's part of its statement, which can hold several steps. Empty without a source.
  Span span() const;
  /// The operands that made the step's cells. Empty without a source.
  std::span<const assembler::Operand> written() const;
  /// The last operand that went into the step's cell `index`, or null.
  const assembler::Operand* written_cell(std::size_t index) const;
};

/// An `ED0` or `ED1` line or, without a source, a root cell that is not zero.
struct Root {
  RootKind kind = RootKind::unknown;
  /// The element of `ED0`, or the number of `ED1`.
  std::int32_t number = 0;
  Cell value = 0;
  /// Null without a source.
  const assembler::Statement* statement = nullptr;
  Fault fault = Fault::none;

  /// True for a line with no second operand, whose value is the address of the next statement.
  bool implicit() const { return statement != nullptr && statement->operands.size() < 2; }
  /// The cell that the root sets. Meaningless for a source's root whose number is out of range.
  Address address() const;
  /// The kind of table that `value` points at, if `value` is an address.
  std::optional<TableKind> refers_to() const;
};

/// In the order of the source, including the roots that a later line replaces. With no statements,
/// the roots are read from the cells, numbered roots first.
std::vector<Root> roots_of(const Tables& tables, std::span<const assembler::Statement> statements);

/// What an operand must be.
struct Expectation {
  std::string_view name;
  bool text = false;
  std::int32_t min = -0x8000;
  std::int32_t max = 0xFFFF;
  bool or_from_saved_tile = false;
};

struct BadOperand {
  /// `Fault::wrong_type` or `Fault::out_of_range`.
  Fault fault;
  /// Without a source, the operand has the cell's value and no span.
  assembler::Operand operand;
  Expectation expected;
};

/// The first operand of the wrong type, or else the first operand out of range. The step must have
/// all the cells of its type.
std::optional<BadOperand> find_bad_operand(const Step& step, const Tables& tables);
std::optional<BadOperand> find_bad_operand(const Root& root, const Tables& tables);

/// Appends the statement's instructions to `steps`, or one faulty step for a statement that does
/// not split up. `first` tells whether the statement starts its table.
void read_steps(const Tables& tables, TableKind kind, const assembler::Statement& statement,
                bool first, std::vector<Step>& steps);
/// Reads one step without a source. A step whose length is in doubt ends before `limit`.
Step read_step(const Tables& tables, TableKind kind, Address address, Address limit, bool first);

}  // namespace edkit::tables

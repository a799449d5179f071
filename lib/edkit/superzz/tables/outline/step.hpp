#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "edkit/superzz/assembler/statement.hpp"
#include "edkit/superzz/tables/instruction.hpp"

namespace edkit::tables {

/// Why the operands of an instruction or a root cannot be trusted.
enum class Fault : std::uint8_t {
  none,
  /// `ED` where `ED2` belongs, or the other way round.
  wrong_mnemonic,
  too_few_cells,
  surplus_cells,
  wrong_type,
  out_of_range,
  /// `ED 0` after a menu's first entry.
  misplaced_immediate,
  /// The statement did not assemble, and the assembler has said why.
  broken,
};

/// An instruction as its author meant it, where `decode` gives what the editor makes of it.
/// A faulty one keeps its type, so that one slip does not upset the rest of its table, but it may
/// have any number of cells. One of `Op::unknown` plays no part.
struct Step : Instruction {
  /// Null without a source.
  const assembler::Statement* statement = nullptr;
  Fault fault = Fault::none;
  /// Whether a table starts here.
  bool is_entry = false;

  /// Whether its operands may be read.
  bool sound() const { return fault == Fault::none && op() != Op::unknown; }
  /// Whether it has as many cells as its type, so that each can be told, if not trusted.
  bool whole() const { return cells.size() == 1 + type->operand_count; }
  /// The mnemonic that made its first cell: plain `ED` for all but the first of a statement.
  assembler::Operation mnemonic() const;
  /// The operands that made its cells; none without a source.
  std::span<const assembler::Operand> written() const;
  /// The last operand that went into one of its cells, or null.
  const assembler::Operand* written_cell(std::size_t index) const;
};

}  // namespace edkit::tables

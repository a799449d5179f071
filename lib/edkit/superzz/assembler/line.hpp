#pragma once

#include <cstdint>
#include <vector>

#include "edkit/superzz/assembler/state.hpp"

namespace edkit::assembler {

/// Assembles the line that starts at the scanner's position, and stops before its comment.
/// Returns false if it was unreadable.
bool assemble_line(State& state);

// Each of the functions below reads the operands of one line, and carries the line out.

void assemble_instruction(State& state, std::uint16_t opcode, Span mnemonic);
/// `label` is that of the line, if it has one.
void assemble_pseudo(State& state, Operation operation, Span mnemonic, Symbol* label);
/// Lists the operands as written in `record`, unless that is null.
void assemble_editor_line(State& state, Operation operation, std::vector<Operand>* record);

}  // namespace edkit::assembler

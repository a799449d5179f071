#pragma once

#include <cstdint>
#include <vector>

#include "edkit/superzz/assembler/state.hpp"

namespace edkit::assembler {

/// Assembles the line at the scanner's position, and stops before the line's comment. Returns false
/// after a syntax error.
bool assemble_line(State& state);

// Each of the functions below reads the operands of one line, and carries the line out.

void assemble_instruction(State& state, std::uint16_t opcode, Span mnemonic);
/// `label` is the line's label, or null.
void assemble_pseudo(State& state, Operation operation, Span mnemonic, Symbol* label);
/// Appends the operands as written to `record`, unless `record` is null.
void assemble_editor_line(State& state, Operation operation, std::vector<Operand>* record);

}  // namespace edkit::assembler

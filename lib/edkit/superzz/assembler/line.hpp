#pragma once

#include "edkit/superzz/assembler/state.hpp"

namespace edkit::assembler {

/// Assembles the line that starts at the scanner's position, and stops before its comment.
/// Returns false if it was unreadable.
bool assemble_line(State& state);

}  // namespace edkit::assembler

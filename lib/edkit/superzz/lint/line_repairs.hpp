#pragma once

#include <string_view>

#include "edkit/superzz/lint/findings.hpp"
#include "edkit/superzz/lint/subject.hpp"

/// The repairs that add or remove a line. Each is empty unless it is the one right answer.
namespace edkit::lint {

/// Moves a label that stands alone on its line to the editor line that follows.
Repair moving_label(const Subject& subject, std::string_view name);

/// Adds a line after a statement, indented and ended like that one.
Repair adding_line(const assembler::Statement& after, std::string_view text);

}  // namespace edkit::lint

#pragma once

#include <optional>
#include <string>

#include "edkit/superzz/editor/machine.hpp"

namespace edkit::editor {

/// Runs an `ED ':'`, which may cut its string, or an `ED ';'`. Returns the message that the editor
/// shows, if there is one. Tables cannot run the commands that touch a file or start a program.
std::optional<std::string> run_command(Machine& machine, const Instruction& instruction);

}  // namespace edkit::editor

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "edkit/superzz/editor/machine.hpp"

/// Each function returns the message that the editor shows, if there is one. No command touches a
/// file or starts a program: those that would are the ones that tables cannot run.
namespace edkit::editor {

std::optional<std::string> run_command(Machine& machine, std::string_view text);
/// Fills in the registers first.
std::optional<std::string> run_escaped_command(Machine& machine, std::string_view text);

}  // namespace edkit::editor

#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "edkit/superzz/editor/dialogs/dialog.hpp"
#include "edkit/superzz/editor/machine.hpp"
#include "edkit/superzz/editor/state.hpp"

namespace edkit::editor {

/// Carries the state's run on until it needs a person, and returns what it then shows; null at the
/// run's end. Where the real editor would exit, this throws an `InputError`.
std::unique_ptr<Dialog> continue_run(Machine& machine);

/// Replaces the board with an empty board, as the header at `root` describes it. Returns the
/// address of the editor that fills the board in, or nothing if `root` is 0 or holds no proper
/// header.
std::optional<Address> make_new_board(Machine& machine, Address root);

}  // namespace edkit::editor

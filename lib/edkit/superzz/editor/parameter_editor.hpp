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

struct NewBoard {
  /// Of the parameter editor that fills the board in.
  std::optional<Address> editor;
  /// `ED1 65` is set, but not to a proper header.
  bool improper = false;
};

/// Replaces the board with an empty one, as `ED1 65` describes it.
NewBoard make_new_board(Machine& machine);

}  // namespace edkit::editor

#pragma once

#include <optional>

#include "edkit/superzz/editor/machine.hpp"

namespace edkit::editor {

struct NewBoard {
  /// Of the parameter editor that fills the board in.
  std::optional<Address> editor;
  /// `ED1 65` is set, but not to a proper header.
  bool improper = false;
};

/// Replaces the board with an empty one, as `ED1 65` describes it.
NewBoard make_new_board(Machine& machine);

}  // namespace edkit::editor

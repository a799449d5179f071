#pragma once

#include <optional>

#include "edkit/editor/machine.hpp"

namespace edkit::editor {

/// Whether the board in the state is one that the person was working on, or just a placeholder.
enum class Previous : std::uint8_t { none, board };

struct NewBoard {
  /// Of the parameter editor that fills the board in.
  std::optional<Address> editor;
  /// `ED1 65` is set, but not to a proper header.
  bool improper = false;
};

/// Replaces the board with an empty one, as `ED1 65` describes it.
NewBoard make_new_board(Machine& machine, Previous previous);

}  // namespace edkit::editor

#pragma once

#include <optional>

#include "edkit/superzz/editor/machine.hpp"
#include "edkit/superzz/editor/view/screen.hpp"

namespace edkit::editor {

/// Draws an area of the board, which may reach past its edges. With the address of a revealing
/// list, that is applied and the marks are left out.
Screen draw_board(const Machine& machine, Rect area, std::optional<Address> revealing_list);

}  // namespace edkit::editor

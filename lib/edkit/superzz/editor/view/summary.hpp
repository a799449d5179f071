#pragma once

#include <string>

#include "edkit/superzz/editor/game.hpp"
#include "edkit/superzz/editor/state.hpp"

namespace edkit::editor {

/// The lines that stand under a screen: the tiles and stat at the cursor, the brush, the registers,
/// and what the editor would show on screens that the model does not draw.
std::string summarize(const Game& game, const State& state);

}  // namespace edkit::editor

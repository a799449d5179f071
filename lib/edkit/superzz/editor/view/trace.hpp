#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <utility>

#include "edkit/superzz/editor/game.hpp"
#include "edkit/superzz/editor/state.hpp"

namespace edkit::editor {

/// Prints a line for each key and instruction, and under the line what changed.
class Trace {
 public:
  /// `print` gets whole lines that are safe for a terminal.
  using Print = std::function<void(std::string_view)>;

  Trace(const Game& game, Print print) : game_(&game), print_(std::move(print)) {}

  void show(std::string_view line) const;
  void show(const Instruction& instruction) const;
  /// Compares with the state of the previous call.
  void show_changes(const State& state);

 private:
  const Game* game_;
  Print print_;
  std::optional<State> seen_;
};

}  // namespace edkit::editor

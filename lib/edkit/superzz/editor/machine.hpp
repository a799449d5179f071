#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/limits.hpp"
#include "edkit/superzz/editor/game.hpp"
#include "edkit/superzz/editor/state.hpp"

namespace edkit::editor {

class Trace;

/// The work that is left to one run of keys, one scenario or one gallery.
struct Budget {
  std::uint64_t steps = limits::editor_steps;
};

/// A state, with what every instruction needs in order to act on it.
class Machine {
 public:
  /// `defects` gets a warning where the tables run into a defect of the editor.
  Machine(const Game& game, State initial, Budget& budget, Trace* trace = nullptr,
          Diagnostics* defects = nullptr)
      : state(std::move(initial)),
        game_(&game),
        budget_(&budget),
        trace_(trace),
        defects_(defects) {}

  State state;

  const Game& game() const { return *game_; }
  const tables::Tables& tables() const { return game_->tables(); }
  /// The instruction's string as it is now, since `ED ':'` can cut it. Empty for a number beyond
  /// the table.
  std::optional<std::string_view> text_of(const Instruction& instruction);
  /// The position whose tiles the editor uses for the cursor. Stops if there is none.
  Point cursor_tile();

  /// Makes this the instruction that errors point at, and that the trace shows changes under.
  void begin(const Instruction& instruction);
  /// Makes errors point at an instruction that ran earlier.
  void return_to(Address address) { current_ = address; }
  /// Adds a line of its own to the trace, if there is one.
  void trace_line(std::string_view line) const;
  /// Lets the trace show what has changed since its last line.
  void trace_changes() const;

  /// A step is about the work of looking at one position. Throws past the budget.
  void spend(std::size_t steps) const {
    if (steps > budget_->steps) stop_at_limit();
    budget_->steps -= steps;
  }
  /// For copying or comparing the whole state.
  void spend_on_whole_state() const;

  /// Reports a defect of the editor, once for each instruction.
  void warn(Address address, std::string_view id, std::string_view message);
  void warn(std::string_view id, std::string_view message) { warn(current_, id, message); }
  /// Throws an `InputError` at the current instruction.
  [[noreturn]] void stop(std::string_view id, std::string_view message) const;
  /// The same for a position that the editor would use although it is off the board.
  [[noreturn]] void stop_off_board(std::string_view what, Point position) const;

 private:
  [[noreturn]] void stop_at_limit() const;
  Diagnostic diagnostic_at(Address address, Severity severity, std::string_view id,
                           std::string_view message) const;

  const Game* game_;
  Budget* budget_;
  Trace* trace_;
  Diagnostics* defects_;
  Address current_ = 0;
  std::set<std::pair<Address, std::string_view>> warned_;
};

}  // namespace edkit::editor

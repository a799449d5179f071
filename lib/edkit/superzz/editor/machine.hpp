#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "edkit/base/limits.hpp"
#include "edkit/superzz/editor/project.hpp"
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
  Machine(const Project& project, State initial, Budget& budget, Trace* trace = nullptr)
      : state(std::move(initial)), project_(&project), budget_(&budget), trace_(trace) {}

  State state;

  const Project& project() const { return *project_; }
  const tables::Tables& tables() const { return project_->tables(); }

  /// Makes this the instruction that errors point at, and that the trace shows changes under.
  void begin(const Instruction& instruction);
  /// Adds a line of its own to the trace, if there is one.
  void remark(std::string_view line) const;
  /// Lets the trace show what has changed since its last line.
  void settle() const;

  /// A step is about the work of looking at one position. Throws past the budget.
  void spend(std::size_t steps) const {
    if (steps > budget_->steps) run_out();
    budget_->steps -= steps;
  }
  /// For copying or comparing the whole state.
  void spend_on_whole_state() const;

  /// Throws an `InputError` at the current instruction.
  [[noreturn]] void stop(std::string_view id, std::string_view message) const;

 private:
  [[noreturn]] void run_out() const;

  const Project* project_;
  Budget* budget_;
  Trace* trace_;
  Address current_ = 0;
};

}  // namespace edkit::editor

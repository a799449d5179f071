#include "edkit/superzz/editor/machine.hpp"

#include "edkit/base/diagnostics.hpp"
#include "edkit/superzz/editor/view/trace.hpp"

namespace edkit::editor {

void Machine::begin(const Instruction& instruction) {
  current_ = instruction.address;
  spend(instruction.cells.size());
  if (trace_ == nullptr) return;
  settle();
  trace_->show(instruction);
}

void Machine::remark(std::string_view line) const {
  if (trace_ == nullptr) return;
  settle();
  trace_->show(line);
}

void Machine::settle() const {
  if (trace_ == nullptr) return;
  spend_on_whole_state();
  trace_->show_changes(state);
}

void Machine::spend_on_whole_state() const {
  std::size_t items = state.board.tiles.size().area() + state.edited_texts.size();
  for (const Stat& stat : state.board.stats) items += 1 + stat.records.size() + stat.text.size();
  spend((items / 4) + state.messages.size());
}

void Machine::stop(std::string_view id, std::string_view message) const {
  const Location where = project_->document().location_of(current_);
  const bool needs_address = where.line == 0 && current_ != 0;
  throw InputError(where, id, "{}{}", needs_address ? fmt::format("at ${:04X}: ", current_) : "",
                   message);
}

void Machine::run_out() const {
  stop("limit", fmt::format("the run takes more than the limit of {} steps", limits::editor_steps));
}

}  // namespace edkit::editor

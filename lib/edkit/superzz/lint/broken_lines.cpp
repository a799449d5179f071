#include "edkit/superzz/lint/broken_lines.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace edkit::lint {
namespace {

using namespace tables;

// The rules that are in neither list judge a statement by itself, or hold whatever else there is.

/// These depend on what comes before a statement in its table.
constexpr auto rules_that_look_back = std::to_array<std::string_view>({
    "field-overlap",
    "field-too-narrow",
    "form-item-outside-form",
    "hotkey-duplicate",
    "menu-immediate-misplaced",
    "menu-no-heading",
    "misplaced-default",
    "new-board-header",
    "option-duplicate-value",
    "option-group-hidden",
    "option-outside-group",
    "register-unset",
    "reveal-shadowed",
    "stat-unavailable",
    "target-mid-instruction",
});

/// These depend on what comes after it too.
constexpr auto rules_of_whole_tables = std::to_array<std::string_view>({
    "default-out-of-range",
    "fall-through",
    "follow-up-no-default",
    "follow-up-skipped",
    "form-too-tall",
    "menu-overflow",
    "missing-end",
    "option-group-empty",
});

bool is_terminator(const assembler::Statement& statement) {
  return statement.cells.size() == 1 && (statement.cells[0] == type_of(Op::end).opcode ||
                                         statement.cells[0] == type_of(Op::menu_end).opcode);
}

bool is_unreadable(const Step& step) {
  return step.fault == Fault::broken && step.op() == Op::unknown;
}

/// Whether it has a `which` for a register, or is an item whose `which` has not been typed yet.
bool may_name_register(const assembler::Statement& statement) {
  const std::string_view text = statement.span.text();
  const bool is_item = statement.broken && statement.operation == assembler::Operation::ed2;
  return text.find("$7") != std::string_view::npos ||
         (is_item && text.find('$') == std::string_view::npos);
}

}  // namespace

BrokenLines::BrokenLines(const Subject& subject) : subject_(&subject) {
  if (!subject.has_source()) return;
  for (const assembler::Statement& statement : subject.document().statements) {
    if (statement.broken) lines_.insert(statement.line);
  }
  if (!any()) return;
  find_lost_statements();
  find_gaps();
}

/// A broken line may have been the root of the statements after it, or have led to their label. A
/// half-typed menu item may be about to lead to any label.
void BrokenLines::find_lost_statements() {
  const Outline& outline = subject_->outline();
  const bool any_label = std::ranges::any_of(outline.tables(), [](const Table& table) {
    return table.kind == TableKind::menu && std::ranges::any_of(table.steps, is_unreadable);
  });
  const auto may_be_reached = [&](Span label) {
    const auto found = subject_->names().find(label.text());
    return label &&
           (any_label || (found != subject_->names().end() && !found->second.uses.empty()));
  };
  bool lost = false;
  for (const assembler::Statement& statement : subject_->document().statements) {
    lost |= statement.broken || may_be_reached(statement.label);
    if (statement.broken || (lost && outline.step_over(statement.address) == nullptr)) {
      lost_lines_.insert(statement.line);
      lost_line_names_register_ |= may_name_register(statement);
    }
    if (is_terminator(statement)) lost = false;
  }
}

void BrokenLines::find_gaps() {
  const Outline& outline = subject_->outline();
  const Source& source = *subject_->document().source;
  const auto is_lost = [&](Span use) {
    return lost_lines_.contains(source.line_number(use.begin));
  };
  const auto is_root = [](const Reference& entry) { return entry.root != nullptr; };
  for (const Root& root : outline.roots()) {
    if (root.fault == Fault::broken && root.kind == RootKind::unknown) gaps_.insert(root.value);
  }
  for (const auto& [name, occurrences] : subject_->names()) {
    if (std::ranges::none_of(occurrences.uses, is_lost)) continue;
    const auto& statements = subject_->document().statements;
    for (const Span label : occurrences.definitions) {
      const std::uint32_t line = source.line_number(label.begin);
      const auto found =
          std::ranges::lower_bound(statements, line, {}, &assembler::Statement::line);
      if (found != statements.end() && found->line == line) gaps_.insert(found->address);
    }
  }
  for (const Step& step : outline.steps()) {
    if (is_unreadable(step)) gaps_.insert(step.address);
    if (!step.is_entry || std::ranges::any_of(outline.entries_at(step), is_root)) continue;
    const assembler::Statement* before = outline.statement_over(step.address - 1);
    if (before != nullptr && before->broken) gaps_.insert(step.address);
  }
}

bool BrokenLines::has_gap(const Place& place, bool only_before) const {
  const Table* table = subject_->outline().table_over(place.address);
  if (table == nullptr) return false;
  const auto gap = gaps_.lower_bound(table->steps.front().address);
  return gap != gaps_.end() && *gap <= (only_before ? place.address : table->steps.back().address);
}

bool BrokenLines::could_explain(const Finding& finding) const {
  if (!any()) return false;
  const std::string_view id = finding.rule->id;
  const std::uint32_t line = finding.place.span.source->line_number(finding.place.span.begin);
  if (lost_lines_.contains(line) && (lines_.contains(line) || finding.place.root == nullptr))
    return true;
  if (id == "register-unset" && lost_line_names_register_) return true;

  const bool looks_back = std::ranges::count(rules_that_look_back, id) > 0;
  if (!looks_back && std::ranges::count(rules_of_whole_tables, id) == 0) return false;
  return has_gap(finding.place, looks_back) ||
         std::ranges::any_of(finding.notes, [&](const Finding::Note& note) {
           return has_gap(note.place, looks_back);
         });
}

}  // namespace edkit::lint

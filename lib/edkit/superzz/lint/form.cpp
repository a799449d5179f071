#include <optional>

#include "edkit/superzz/lint/subject.hpp"

namespace edkit::lint {
namespace {

using namespace tables;

Condition condition_of(const Step& step) {
  if (!step.valid()) return {Condition::Kind::unknown};
  const Which which = step.field();
  const Cell passing = possible_values(which, step[Operand::bits]);
  if (passing == possible_values(which)) return {};
  return {Condition::Kind::tested, which, passing};
}

void add_forms(const Table& table, std::vector<Form>& forms) {
  std::optional<FormLine> previous;
  for (const Step& step : table.steps) {
    if (step.op() == Op::unknown) continue;
    if (!step.type->belongs_to_form()) {
      previous.reset();
      continue;
    }
    if (!previous) forms.push_back({&table});
    FormLine line = previous.value_or(FormLine{});
    line.step = &step;
    if (step.op() == Op::condition) line.condition = condition_of(step);
    if (step.op() == Op::option_group) line.group = &step;
    previous = forms.back().lines.emplace_back(line);
  }
}

}  // namespace

std::string_view tilde_mistake(const Step& step, std::string_view text) {
  if (step.mnemonic() != assembler::Operation::ed2) return {};
  const unsigned key = head::AltKey::get(step.head());
  if (text.find('~') != std::string_view::npos) {
    return "only the first tilde marks the Alt key, and the other is shown";
  }
  if (key == ' ') return "the tilde is before a space; put it before the Alt key";
  const bool had_tilde = step.written()[1].span.text().find('~') != std::string_view::npos;
  return key == 0 && had_tilde ? "the tilde is last; put it before the Alt key" : "";
}

bool Condition::excludes(const Condition& other) const {
  if (kind == Kind::unknown || other.kind == Kind::unknown) return true;
  return kind == Kind::tested && other.kind == Kind::tested && which == other.which &&
         (passing & other.passing) == 0;
}

std::vector<Form> forms_of(const Outline& outline) {
  std::vector<Form> forms;
  for (const Table& table : outline.tables()) {
    if (table.kind == TableKind::editor) add_forms(table, forms);
  }
  return forms;
}

}  // namespace edkit::lint

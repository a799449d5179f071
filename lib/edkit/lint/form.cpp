#include "edkit/lint/form.hpp"

namespace edkit::lint {
namespace {

using namespace tables;

Condition condition_of(const Step& step) {
  if (!step.sound()) return {Condition::Kind::unknown};
  const Which which{step[Operand::which]};
  const auto passing = static_cast<Cell>(step[Operand::bits] & possible_values(which));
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

std::optional<Which> field_of(const Step& step) {
  if (!step.sound() || !step.has(Operand::which)) return std::nullopt;
  if (step.op() == Op::transfer && !head::transfers(step.head())) return std::nullopt;
  const Which which{step[Operand::which]};
  return step.op() == Op::check_box ? which.with_width(1) : which;
}

bool is_out_of_bounds(const Step& step, Which field) {
  if (edits_field(step)) return (field.bits() & ~field.storage_bits()) != 0;
  // A transfer that only writes pays no heed to the shift and the width.
  if (step.op() == Op::transfer && !head::SetsRegister::in(step.head())) return false;
  return (field.bits() & field.storage_bits()) == 0;
}

std::optional<Which> usable_field_of(const Step& step) {
  const auto field = field_of(step);
  if (!field || field->target() == Target::invalid || is_out_of_bounds(step, *field)) {
    return std::nullopt;
  }
  return field;
}

bool edits_field(const Step& step) {
  return step.op() == Op::option_group || (step.type->is_form_item() && step.op() != Op::option);
}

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

Cell possible_values(Which field) {
  return field.max() < 15 ? static_cast<Cell>((2U << field.max()) - 1) : Cell{0xFFFF};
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

#include "edkit/superzz/lint/subject.hpp"

#include <algorithm>

#include "edkit/superzz/tables/menu.hpp"
#include "edkit/superzz/tables/text/text.hpp"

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

Subject::Subject(const Document& document)
    : document_(&document), outline_(document.tables, document.statements) {
  for (const Table& table : outline_.tables()) add_forms(table, forms_);
  for (const Step& step : outline_.steps()) {
    if (step.is_entry) entries_.push_back(&outline_.entries_at(step).front());
  }
}

const assembler::NameIndex& Subject::names() const {
  if (!names_) names_ = assembler::index_names(*document_->source);
  return *names_;
}

std::string_view Subject::text(const Step& step) const {
  return tables().text(step[Operand::text]).value_or("");
}

bool Subject::is_new_board_editor(const Table& table) const {
  return std::ranges::any_of(outline_.entries_at(table.steps.front()), [](const Reference& entry) {
    return entry.is_root(RootKind::new_board);
  });
}

std::string Subject::table_name(Address address) const {
  const auto entry_before = [this](Address at) {
    return *std::prev(std::ranges::upper_bound(entries_, at, {}, &Reference::target));
  };
  const Reference* entry = entry_before(address);
  if (entry->is_root(RootKind::menu)) return "menu " + root_name(*entry->root);
  if (entry->is_root(RootKind::new_board)) return root_name(*entry->root);
  if (entry->root != nullptr) return "the editor of " + root_name(*entry->root);

  const std::string_view kind = entry->kind == TableKind::editor ? "editor" : "revealing list";
  const assembler::Statement* first = outline_.statement_over(entry->target);
  if (first != nullptr && first->label) return fmt::format("the {} {}", kind, first->label.text());

  const Reference* menu = entry_before(entry->item->address);
  const std::string key = menu->root != nullptr ? root_name(*menu->root) : "";
  if (entry->item->op() == Op::immediate) return fmt::format("the {} for {}", kind, key);
  return fmt::format("the {} for item {} in menu {}", kind, spell_character(entry->item->head()),
                     key);
}

std::string Subject::root_name(const Root& root) const {
  switch (root.kind) {
    case RootKind::menu: return menu_key_name(static_cast<unsigned>(root.number));
    case RootKind::label: return fmt::format("board info label {}", root.number);
    case RootKind::margin:
    case RootKind::new_board: return describe(root, elements());
    case RootKind::unknown: return fmt::format("root {}", root.number);
    case RootKind::element: break;
  }
  const std::string name = root.statement != nullptr
                               ? std::string{root.statement->operands.front().span.text()}
                               : spell_element(static_cast<std::uint8_t>(root.number), elements());
  const bool is_name = name.front() == '_' || (name.front() >= 'A' && name.front() <= 'Z');
  return is_name ? fmt::format("{:.80}", name) : fmt::format("element {}", root.number);
}

std::string Subject::step_name(const Step& step) const {
  std::string name = fmt::format("the {}", step.type->purpose);
  if (!step.valid() || !step.type->is_form_item()) return name;
  std::string_view label = text(step);
  label = label.substr(0, label.find_last_not_of(": ") + 1);
  return label.empty() ? name : fmt::format("{} {}", name, spell_string(label));
}

}  // namespace edkit::lint

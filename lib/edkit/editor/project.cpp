#include "edkit/editor/project.hpp"

#include <map>
#include <utility>

#include "edkit/base/suggestion.hpp"
#include "edkit/base/text.hpp"
#include "edkit/editor/menu.hpp"
#include "edkit/world/appearance.hpp"
#include "edkit/world/board_reader.hpp"

namespace edkit::editor {
namespace {

bool could_be_kind(const assembler::Name& name) {
  return std::cmp_less(name.value, world::Elements::count) && name.value >= 0;
}

std::string_view without_underscore(std::string_view name) {
  return name.starts_with('_') ? name.substr(1) : name;
}

/// Makes up elements for tables that come with no world, so that what they place can be seen.
class StandIns {
 public:
  explicit StandIns(const tables::Document& document) : document_(&document) {
    for (const assembler::Name& name : document.names) {
      if (could_be_kind(name)) kinds_.emplace(name.text, static_cast<std::uint8_t>(name.value));
    }
  }

  world::Elements make() && {
    for (const auto& [name, kind] : kinds_) {
      if (name.starts_with('_')) name_element(kind, name);
    }
    for (const assembler::Statement& statement : document_->statements) {
      if (statement.operation != assembler::Operation::ed0) continue;
      const assembler::Operand& kind = statement.operands.front();
      name_from(kind, static_cast<std::uint8_t>(kind.value));
    }
    for (unsigned number = tables::root::first_menu; number <= tables::root::last_menu; ++number) {
      for (const Instruction& item : read_menu(document_->tables, number).entries) learn_from(item);
    }
    for (unsigned kind = 1; kind < world::Elements::count; ++kind) {
      give_appearance(static_cast<std::uint8_t>(kind));
    }
    return std::move(elements_);
  }

 private:
  void name_element(std::uint8_t kind, std::string_view name) {
    std::string& known = elements_.by_kind[kind].name;
    if (known.empty()) known = without_underscore(name);
  }

  void name_from(const assembler::Operand& operand, std::uint8_t kind) {
    for (const std::string_view term : split(operand.span.text(), '+')) {
      const auto found = kinds_.find(term);
      if (found != kinds_.end() && found->second == kind) name_element(kind, term);
    }
  }

  void learn_from(const Instruction& item) {
    if (!item.has(Operand::item_flag)) return;
    const Cell flag = item[Operand::item_flag];
    if (tables::action_of(flag) != tables::Action::place_element) return;
    const std::uint8_t kind = low_byte(item[Operand::item_kind]);
    if (tables::normal_flag::TextEntry::in(flag)) show_parameter(kind);

    const Address cell = item.address + static_cast<Address>(item.index_of(Operand::item_kind));
    const assembler::Statement* statement = document_->statement_at(cell);
    if (statement == nullptr) return;
    for (const assembler::Operand& operand : statement->operands) {
      if (statement->address + operand.cell == cell) name_from(operand, kind);
    }
  }

  void show_parameter(std::uint8_t kind) {
    elements_.by_kind[kind].major_appearance = std::uint8_t(world::Appearance::parameter);
  }

  void give_appearance(std::uint8_t kind) {
    const Cell root = document_->tables.element_root(kind);
    if (root >= tables::ask_for_character && root < tables::first_editor_root) show_parameter(kind);
    world::Element& element = elements_.by_kind[kind];
    if (element.major_appearance != std::uint8_t(world::Appearance::fixed)) return;
    element.minor_appearance = element.name.empty() ? '?' : bytes_of(element.name).front();
  }

  const tables::Document* document_;
  std::map<std::string_view, std::uint8_t> kinds_;
  world::Elements elements_;
};

}  // namespace

Project::Project(tables::Document document)
    : document_(std::move(document)),
      elements_(document_.elements ? *document_.elements : StandIns{document_}.make()),
      starting_board_(document_.world ? world::starting_board(*document_.world) : 0) {}

std::optional<std::uint8_t> Project::kind_named(std::string_view name) const {
  for (const assembler::Name& known : document_.names) {
    if (known.text == name && could_be_kind(known)) return static_cast<std::uint8_t>(known.value);
  }
  if (const auto kind = elements_.kind_named(name)) return kind;
  return elements_.kind_named(without_underscore(name));
}

std::string Project::kind_hint(std::string_view name) const {
  Suggestion suggestion{name};
  for (const assembler::Name& known : document_.names) {
    if (could_be_kind(known)) suggestion.consider(known.text);
  }
  for (const world::Element& element : elements_.by_kind) {
    if (!element.name.empty()) suggestion.consider(element.name);
  }
  const std::string hint = suggestion.hint();
  return hint.empty() && !document_.elements ? "; no world is loaded" : hint;
}

world::Board Project::board(std::uint16_t number, const Location& asked_by) const {
  if (!document_.world) {
    throw InputError(asked_by, "no-world", "boards come from a world; name one with --world FILE");
  }
  return world::read_board(*document_.world, number, asked_by);
}

world::Display Project::display(const world::Board& board, Diagnostics& diagnostics) const {
  return document_.world ? world::read_display(*document_.world, board, diagnostics)
                         : world::Display{};
}

}  // namespace edkit::editor

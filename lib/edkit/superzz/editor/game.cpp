#include "edkit/superzz/editor/game.hpp"

#include <utility>

#include "edkit/base/suggestion.hpp"
#include "edkit/base/text.hpp"
#include "edkit/superzz/editor/state.hpp"
#include "edkit/superzz/tables/menu.hpp"
#include "edkit/superzz/tables/outline/step.hpp"
#include "edkit/superzz/world/appearance.hpp"
#include "edkit/superzz/world/board.hpp"

namespace edkit::editor {
namespace {

class PlaceholderElements {
 public:
  PlaceholderElements(const tables::Document& document, const KindConstants& constants)
      : document_(&document), constants_(&constants) {}

  world::Elements make() && {
    for (const auto& [name, kind] : *constants_) {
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
      const auto found = constants_->find(term);
      if (found != constants_->end() && found->second == kind) name_element(kind, term);
    }
  }

  void learn_from(const Instruction& item) {
    if (!item.has(Operand::item_flag)) return;
    const Cell flag = item[Operand::item_flag];
    if (tables::action_of(flag) != tables::Action::place_element) return;
    const std::uint8_t kind = low_byte(item[Operand::item_kind]);
    if (tables::normal_flag::TextEntry::in(flag)) show_parameter(kind);

    const std::size_t index = item.index_of(Operand::item_kind);
    const tables::Step step{item, document_->statement_at(item.address)};
    if (const assembler::Operand* written = step.written_cell(index)) name_from(*written, kind);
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
  const KindConstants* constants_;
  world::Elements elements_;
};

/// Each misspelling is compared with each constant, so a source with more gets no hints from them.
constexpr std::size_t most_hinted_constants = 2000;

}  // namespace

KindConstants kind_constants_of(const tables::Document& document) {
  KindConstants constants;
  for (const assembler::Name& name : document.names) {
    if (name.value >= 0 && std::cmp_less(name.value, world::Elements::count)) {
      constants.emplace(name.text, low_byte(name.value));
    }
  }
  return constants;
}

world::Elements placeholder_elements(const tables::Document& document,
                                     const KindConstants& constants) {
  return PlaceholderElements{document, constants}.make();
}

Game::Game(tables::Document document)
    : document_(std::move(document)),
      constants_(kind_constants_of(document_)),
      elements_(document_.elements ? *document_.elements
                                   : placeholder_elements(document_, constants_)),
      starting_board_(document_.world ? world::starting_board(*document_.world) : 0) {}

std::optional<std::uint8_t> Game::kind_named(std::string_view name) const {
  if (const auto found = constants_.find(name); found != constants_.end()) return found->second;
  if (const auto kind = elements_.kind_named(name)) return kind;
  return elements_.kind_named(without_underscore(name));
}

std::string Game::kind_hint(std::string_view name) const {
  Suggestion suggestion{name};
  if (constants_.size() <= most_hinted_constants) {
    for (const auto& [constant, kind] : constants_) suggestion.consider(constant);
  }
  for (const std::string_view element : elements_.names()) suggestion.consider(element);
  const std::string hint = suggestion.hint();
  return hint.empty() && !document_.elements ? "; no world is loaded" : hint;
}

world::Board Game::board(std::uint16_t number, const Location& asked_by) const {
  if (!document_.world) {
    throw InputError(asked_by, "no-world", "boards come from a world; name one with --world FILE");
  }
  return world::read_board(*document_.world, number, asked_by);
}

world::Display Game::display(const world::Board& board, Diagnostics& diagnostics) const {
  return document_.world ? world::read_display(*document_.world, board, diagnostics)
                         : world::Display{};
}

}  // namespace edkit::editor

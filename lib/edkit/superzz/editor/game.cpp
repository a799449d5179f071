#include "edkit/superzz/editor/game.hpp"

#include <utility>

#include "edkit/base/suggestion.hpp"
#include "edkit/base/text.hpp"
#include "edkit/superzz/editor/state.hpp"
#include "edkit/superzz/tables/menu.hpp"
#include "edkit/superzz/tables/outline/step.hpp"
#include "edkit/superzz/world/appearance.hpp"

namespace edkit::editor {
namespace {

/// A source knows the element `DOOR` as `_DOOR`.
std::string_view without_underscore(std::string_view name) {
  return name.starts_with('_') ? name.substr(1) : name;
}

/// The menu items and immediate commands that place an element.
std::vector<Instruction> placing_items(const tables::Tables& tables) {
  std::vector<Instruction> items;
  for (unsigned number = tables::root::first_menu; number <= tables::root::last_menu; ++number) {
    for (const Instruction& item : read_menu(tables, number).entries) {
      if (!item.has(Operand::item_flag)) continue;
      if (tables::action_of(item[Operand::item_flag]) == tables::Action::place_element)
        items.push_back(item);
    }
  }
  return items;
}

/// Each misspelling is compared with each constant. Past this many, constants are not suggested.
constexpr std::size_t most_hinted_constants = 2000;

}  // namespace

Game::Game(tables::Document document)
    : document_(std::move(document)),
      elements_(document_.elements.value_or(world::Elements{})),
      starting_board_(document_.world ? world::starting_board(*document_.world) : 0) {
  for (const assembler::Name& name : document_.names) {
    if (name.value >= 0 && std::cmp_less(name.value, world::Elements::count)) {
      constants_.emplace(name.text, low_byte(name.value));
    }
  }
  if (!document_.elements) make_up_elements();
}

void Game::make_up_elements() {
  constexpr auto shows_parameter = static_cast<std::uint8_t>(world::Appearance::parameter);
  for (const auto& [name, kind] : constants_) {
    if (name.starts_with('_')) name_element(kind, name);
  }
  for (const assembler::Statement& statement : document_.statements) {
    if (statement.operation != assembler::Operation::ed0) continue;
    const assembler::Operand& kind = statement.operands.front();
    name_element(low_byte(kind.value), kind.span.text());
  }
  for (const Instruction& item : placing_items(tables())) {
    const std::uint8_t kind = low_byte(item[Operand::item_kind]);
    if (tables::normal_flag::TextEntry::in(item[Operand::item_flag])) {
      elements_.by_kind[kind].major_appearance = shows_parameter;
    }
    const tables::Step step{item, document_.statement_at(item.address)};
    const assembler::Operand* written = step.written_cell(item.index_of(Operand::item_kind));
    if (written != nullptr) name_element(kind, written->span.text());
  }
  for (std::size_t kind = 1; kind < world::Elements::count; ++kind) {
    world::Element& element = elements_.by_kind[kind];
    const Cell root = tables().element_root(low_byte(kind));
    if (root >= tables::ask_for_character && root < tables::first_editor_root) {
      element.major_appearance = shows_parameter;
    }
    if (element.major_appearance == shows_parameter) continue;
    element.minor_appearance = element.name.empty() ? '?' : bytes_of(element.name).front();
  }
}

void Game::name_element(std::uint8_t kind, std::string_view operand) {
  std::string& name = elements_.by_kind[kind].name;
  for (const std::string_view term : split(operand, '+')) {
    const auto found = constants_.find(term);
    if (name.empty() && found != constants_.end() && found->second == kind)
      name = without_underscore(term);
  }
}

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

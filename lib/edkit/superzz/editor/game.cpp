#include "edkit/superzz/editor/game.hpp"

#include <utility>

#include "edkit/base/suggestion.hpp"
#include "edkit/superzz/world/board_reader.hpp"

namespace edkit::editor {
namespace {

/// Each misspelling is compared with each constant, so a source with more gets no hints from them.
constexpr std::size_t most_hinted_constants = 2000;

}  // namespace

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

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "edkit/base/location.hpp"
#include "edkit/superzz/tables/document.hpp"
#include "edkit/superzz/world/board.hpp"
#include "edkit/superzz/world/display.hpp"
#include "edkit/superzz/world/elements.hpp"

namespace edkit::editor {

/// What the editor has loaded and never changes: the tables, the elements and the world.
class Game {
 public:
  explicit Game(tables::Document document);

  const tables::Document& document() const { return document_; }
  const tables::Tables& tables() const { return document_.tables; }

  /// The world's elements. Without a world, each element is named after the constant that the
  /// source uses for it, and is drawn as that name's first letter.
  const world::Elements& elements() const { return elements_; }
  /// The element for a constant's exact name, or for an element's name in any letter case.
  std::optional<std::uint8_t> kind_named(std::string_view name) const;
  /// "; did you mean ...?" for a name that `kind_named` does not know.
  std::string kind_hint(std::string_view name) const;

  /// Throws an `InputError` if there is no world, or no such board in it.
  world::Board board(std::uint16_t number, const Location& asked_by = {}) const;
  /// The font and palette: built in, then the world's, then the board's.
  world::Display display(const world::Board& board, Diagnostics& diagnostics) const;
  std::uint16_t starting_board() const { return starting_board_; }

 private:
  void make_up_elements();
  /// Gives an unnamed element the name of the constant that stands for it in `operand`.
  void name_element(std::uint8_t kind, std::string_view operand);

  tables::Document document_;
  /// The source's names whose values could be elements.
  std::map<std::string, std::uint8_t, std::less<>> constants_;
  world::Elements elements_;
  std::uint16_t starting_board_ = 0;
};

}  // namespace edkit::editor

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "edkit/superzz/tables/fields.hpp"
#include "edkit/superzz/world/image.hpp"

namespace edkit::tables {

/// Wider than a cell, so that a walk can step past the end of memory.
using Address = std::uint32_t;

constexpr Address memory_size = world::memory_cells;
/// `ED0 k` sets the cell `element_roots + k`, and `ED1 n` the cell `numbered_roots + n`.
constexpr Address element_roots = world::element_roots;
constexpr Address numbered_roots = world::numbered_roots;
constexpr Address code_start = world::editor_code;

/// The numbers of `ED1`.
namespace root {
/// F1 to F12, then Shift+F1 to Shift+F12.
constexpr unsigned first_menu = 1;
constexpr unsigned first_shifted_menu = 13;
constexpr unsigned last_menu = 24;
constexpr unsigned first_label = 32;
constexpr unsigned last_label = 39;
constexpr unsigned margin = 64;
constexpr unsigned new_board = 65;
}  // namespace root

/// What the cell of a root holds.
enum class RootKind : std::uint8_t { element, menu, label, margin, new_board, unknown };

/// The kind of `ED1 number`.
constexpr RootKind numbered_root_kind(std::int64_t number) {
  if (number >= root::first_menu && number <= root::last_menu) return RootKind::menu;
  if (number >= root::first_label && number <= root::last_label) return RootKind::label;
  if (number == root::margin) return RootKind::margin;
  return number == root::new_board ? RootKind::new_board : RootKind::unknown;
}

/// The last column at which the text editor draws its guide line.
constexpr Cell last_margin = 79;

/// An element root below this is a fixed default parameter.
constexpr Cell ask_for_character = 0x100;
/// An element root from this up is the address of a parameter editor.
constexpr Cell first_editor_root = 0x200;

/// The editor's memory and strings. The cells do not say which kind of table lies where.
class Tables {
 public:
  Tables() : Tables(world::Image{}) {}
  explicit Tables(world::Image image);

  /// Zero past the end of memory.
  Cell operator[](Address address) const { return address < memory_size ? cells_[address] : 0; }
  /// `count` is at most `longest_instruction`. Cells past the end of memory are zero.
  std::span<const Cell> cells(Address first, std::size_t count) const;
  static constexpr std::size_t longest_instruction = 1 + head::PairCount::max;

  /// Empty if there is no such string.
  std::optional<std::string_view> text(Cell number) const;
  const world::Strings& strings() const { return strings_; }

  Cell element_root(std::uint8_t kind) const { return cells_[element_roots + kind]; }
  Cell numbered_root(unsigned number) const { return (*this)[numbered_roots + number]; }
  /// The element's default, if the element's root points straight at an `ED 1`.
  std::optional<Cell> default_of(std::uint8_t kind) const;

  /// One past the last cell that is not zero, and at least `code_start`.
  Address used_end() const { return used_end_; }

 private:
  Address used_end_;
  std::vector<Cell> cells_;
  world::Strings strings_;
};

}  // namespace edkit::tables

#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "edkit/superzz/tables/instruction.hpp"

namespace edkit::tables {

/// The rows of the screen that hold a menu's entries.
constexpr int first_menu_row = 2;
constexpr int last_menu_row = 22;

/// How many characters fit between the frames.
constexpr std::size_t menu_heading_room = 28;
constexpr std::size_t menu_item_room = 24;

/// Whether a user can choose a menu item that has this key.
constexpr bool is_menu_key(Cell key) {
  return (key >= '0' && key <= '9') || (key >= 'A' && key <= 'Z');
}

struct MenuContents {
  /// Headings and items, or one immediate command. Empty if the key has no menu.
  std::vector<Instruction> entries;
  /// The menu has no `ED 2`, so the editor would hang. `entries` stop at the end of the code.
  bool endless = false;
};

/// The menu of `ED1 number`.
MenuContents read_menu(const Tables& tables, unsigned number);

/// Where a heading or an item is drawn. Column 1 exists only in a menu of two columns.
struct MenuPlace {
  int column = 0;
  int row = first_menu_row;

  bool operator==(const MenuPlace&) const = default;
};

struct MenuLayout {
  bool two_columns = false;
  /// A place for each entry. In a menu that is too long, places repeat or lie below the last row.
  std::vector<MenuPlace> places;
};

/// `entries` are the menu's headings and items, without its end.
MenuLayout lay_out_menu(std::span<const Instruction> entries);

/// "F3" or "Shift+F3", for `ED1` 1 to 24.
std::string menu_key_name(unsigned number);

}  // namespace edkit::tables

#include "edkit/superzz/tables/menu.hpp"

#include <fmt/core.h>

#include <optional>

namespace edkit::tables {
namespace {

/// A heading has a blank row above it, except at the top.
int row_for(const Instruction& entry, int free_row) {
  return entry.op() == Op::menu_heading && free_row != first_menu_row ? free_row + 1 : free_row;
}

/// Nothing if one column is enough. Otherwise the index of the heading that starts the second
/// column, or `entries.size()` if the first column has no heading.
std::optional<std::size_t> find_break(std::span<const Instruction> entries) {
  std::size_t heading = entries.size();
  int row = first_menu_row;
  for (std::size_t index = 0; index < entries.size(); ++index, ++row) {
    if (entries[index].op() == Op::menu_heading) heading = index;
    row = row_for(entries[index], row);
    if (row >= last_menu_row) return heading;
  }
  return std::nullopt;
}

}  // namespace

MenuContents read_menu(const Tables& tables, unsigned number) {
  MenuContents menu;
  Address address = tables.numbered_root(number);
  if (address < code_start) return menu;
  do {
    const Instruction entry = decode(tables, TableKind::menu, address, menu.entries.empty());
    if (entry.op() == Op::menu_end) return menu;
    menu.entries.push_back(entry);
    if (entry.op() == Op::immediate) return menu;
    address = entry.next();
  } while (address < tables.used_end());
  menu.endless = true;
  return menu;
}

MenuLayout lay_out_menu(std::span<const Instruction> entries) {
  constexpr MenuPlace top_right{1, first_menu_row};
  const std::optional<std::size_t> column_break = find_break(entries);
  MenuLayout layout{column_break.has_value()};
  MenuPlace place;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (index == column_break) place = top_right;
    place.row = row_for(entries[index], place.row);
    layout.places.push_back(place);
    place = place.row >= last_menu_row ? top_right : MenuPlace{place.column, place.row + 1};
  }
  return layout;
}

std::string menu_key_name(unsigned number) {
  if (number < root::first_shifted_menu) return fmt::format("F{}", number);
  return fmt::format("Shift+F{}", number - root::first_shifted_menu + 1);
}

}  // namespace edkit::tables

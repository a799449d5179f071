#include "edkit/merge/patch.hpp"

#include <algorithm>

#include "edkit/base/text.hpp"

namespace edkit::merge {
namespace {

std::string_view space_before(std::string_view field) {
  return field.substr(0, field.find_first_not_of(" \t\r\n"));
}

/// Removes the first field and its comma.
std::string_view take_field(std::string_view& csv) {
  const std::string_view field = csv.substr(0, csv.find(','));
  csv.remove_prefix(std::min(csv.size(), field.size() + 1));
  return field;
}

}  // namespace

std::string patch_csv(std::string_view old, std::string_view rows) {
  const bool fits = std::ranges::count(old, ',') == std::ranges::count(rows, ',');
  const std::string_view ending = old.substr(old.find_last_not_of(" \t\r\n") + 1);
  std::string text{space_before(take_field(old))};
  const std::string_view between_cells = space_before(old);
  const std::size_t line_end = trim(old).find('\n');
  const std::string_view between_rows =
      line_end == std::string_view::npos
          ? between_cells
          : space_before(trim(old).substr(trim(old).rfind(',', line_end) + 1));
  text += trim(take_field(rows));
  while (!rows.empty()) {
    const std::string_view cell = take_field(rows);
    const bool starts_row = cell.starts_with('\n');
    const std::string_view usual = starts_row ? between_rows : between_cells;
    text.append(1, ',').append(fits ? space_before(take_field(old)) : usual);
    text += cell.substr(starts_row ? 1 : 0);
  }
  return text.append(ending);
}

std::string_view line_break_before(std::string_view text, std::size_t offset) {
  std::size_t start = text.substr(0, offset).find_last_not_of(" \t");
  if (start == std::string_view::npos || text[start] != '\n') return {};
  if (start > 0 && text[start - 1] == '\r') --start;
  return text.substr(start, offset - start);
}

}  // namespace edkit::merge

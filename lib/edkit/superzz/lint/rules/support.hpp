#pragma once

// What every file of rules starts from.

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/text.hpp"
#include "edkit/superzz/lint/findings.hpp"
#include "edkit/superzz/lint/rule.hpp"
#include "edkit/superzz/lint/subject.hpp"
#include "edkit/superzz/tables/outline/step.hpp"
#include "edkit/superzz/tables/text/text.hpp"
#include "edkit/superzz/tables/which.hpp"

namespace edkit::lint {

/// A letter in upper case, and any other cell as it is.
constexpr tables::Cell in_upper_case(tables::Cell cell) {
  return cell >= 'a' && cell <= 'z' ? static_cast<tables::Cell>(cell - 'a' + 'A') : cell;
}

/// The flag of a valid menu item or immediate command that has this action.
inline std::optional<tables::Cell> flag_for(const tables::Step& step, tables::Action action) {
  if (!step.valid() || !step.has(tables::Operand::item_flag)) return std::nullopt;
  const tables::Cell flag = step[tables::Operand::item_flag];
  return tables::action_of(flag) == action ? std::optional{flag} : std::nullopt;
}

using ByteSet = std::bitset<tables::LowByte::max + 1>;

/// The elements of the menu items that place one, and whose kind and flag pass a test.
inline ByteSet placed_by_menus(const Subject& subject, bool (*test)(tables::Cell, tables::Cell)) {
  ByteSet placed;
  for (const tables::Step& step : subject.outline().steps()) {
    const auto flag = flag_for(step, tables::Action::place_element);
    if (!flag) continue;
    const tables::Cell kind = step[tables::Operand::item_kind];
    if (test(kind, *flag)) placed.set(tables::item_kind::Element::get(kind));
  }
  return placed;
}

inline bool is_valid(const tables::Step& step, tables::Op op) {
  return step.op() == op && step.valid();
}

/// Replaces an operand, if it is written just as expected. A name may have other uses.
inline Repair replacing(Span operand, std::string_view expected, std::string replacement) {
  if (operand.text() != expected) return {};
  return {{operand, std::move(replacement)}};
}

/// The `which` that a valid instruction reads or writes through.
std::optional<tables::Which> field_of(const tables::Step& step);
/// Whether a valid field is outside its target: by any bit for an item or a group, and by all its
/// bits for any other step.
bool is_out_of_bounds(const tables::Step& step, tables::Which field);
/// `field_of`, unless it is invalid or out of bounds.
std::optional<tables::Which> usable_field_of(const tables::Step& step);
/// Whether it lets the user change its field: an item other than an option, or a group.
bool edits_field(const tables::Step& step);

/// The saved tile, as the editor of an abnormal menu item leaves it.
struct Brush {
  std::uint8_t kind = 0;
  /// Empty if the editor leaves the parameter that the brush had before.
  std::optional<std::uint8_t> parameter;
};

/// Works out what a valid item that runs an editor leaves in the brush. Empty if that depends on
/// the user or on earlier tables, or if the editor is very long.
std::optional<Brush> brush_after(const Subject& subject, const tables::Step& item);

}  // namespace edkit::lint

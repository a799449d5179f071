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

/// The elements that menu items place, counting only items whose kind and flag pass `test`.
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

/// Replaces an operand, if it is written as `expected`. A constant may have other uses, and stays.
inline Repair replacing(Span operand, std::string_view expected, std::string replacement) {
  if (operand.text() != expected) return {};
  return {{operand, std::move(replacement)}};
}

/// The `which` that a valid instruction reads or writes through.
std::optional<tables::Which> field_of(const tables::Step& step);
/// Whether a field lies outside its target. For an item or a group one bit outside is enough, and
/// for any other step all bits must be outside.
bool is_out_of_bounds(const tables::Step& step, tables::Which field);
/// As `field_of`, but empty for a field that has no target or is out of bounds.
std::optional<tables::Which> usable_field_of(const tables::Step& step);
/// Whether the step lets the user change its field: a group, or any item but an option.
bool edits_field(const tables::Step& step);

/// The saved tile, as the editor of an abnormal menu item leaves it.
struct Brush {
  std::uint8_t kind = 0;
  /// Empty if the editor does not change the brush's parameter.
  std::optional<std::uint8_t> parameter;
};

/// Works out the brush after a valid menu item has run its editor. Empty if the brush depends on
/// the user or on earlier tables, or if the editor is very long.
std::optional<Brush> brush_after(const Subject& subject, const tables::Step& item);

}  // namespace edkit::lint

#pragma once

// What every file of rules starts from.

#include <algorithm>
#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/text.hpp"
#include "edkit/superzz/lint/field.hpp"
#include "edkit/superzz/lint/findings.hpp"
#include "edkit/superzz/lint/rule.hpp"
#include "edkit/superzz/lint/subject.hpp"
#include "edkit/superzz/tables/text/spelling.hpp"

namespace edkit::lint {

/// A letter in upper case, and any other cell as it is.
constexpr tables::Cell in_upper_case(tables::Cell cell) {
  return cell >= 'a' && cell <= 'z' ? static_cast<tables::Cell>(cell - 'a' + 'A') : cell;
}

/// The flag of a sound menu item or immediate command that has this action.
inline std::optional<tables::Cell> flag_for(const tables::Step& step, tables::Action action) {
  if (!step.sound() || !step.has(tables::Operand::item_flag)) return std::nullopt;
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

inline bool is_sound(const tables::Step& step, tables::Op op) {
  return step.op() == op && step.sound();
}

/// Replaces an operand, if it is written just as expected. A name may have other uses.
inline Repair replacing(Span operand, std::string_view expected, std::string replacement) {
  if (operand.text() != expected) return {};
  return {{operand, std::move(replacement)}};
}

}  // namespace edkit::lint

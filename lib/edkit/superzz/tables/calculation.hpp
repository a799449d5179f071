#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "edkit/base/text.hpp"

namespace edkit::tables {

/// What one character of an `ED '='` string does.
enum class CalcStep : std::uint8_t {
  /// An upper-case letter of `calc_variables`.
  store,
  /// A lower-case letter of `calc_variables`.
  load,
  digit,
  exchange,
  /// One of `+ - * & | ^ < >`.
  arithmetic,
  /// `?` stops at zero, and `!` at any other value.
  stop,
  /// Any other character, such as a space, which the editor ignores.
  unknown,
};

constexpr std::string_view calc_variables = "ABCDEFGHKLMNPSTXY";

constexpr CalcStep calc_step(char c) {
  if (calc_variables.find(to_upper(c)) != std::string_view::npos)
    return c == to_upper(c) ? CalcStep::store : CalcStep::load;
  if (is_digit(c)) return CalcStep::digit;
  if (std::string_view{"+-*&|^<>"}.find(c) != std::string_view::npos) return CalcStep::arithmetic;
  if (c == '?' || c == '!') return CalcStep::stop;
  return c == '.' ? CalcStep::exchange : CalcStep::unknown;
}

/// The result of a `CalcStep::arithmetic`.
constexpr std::int32_t calc_arithmetic(char operation, std::int32_t primary,
                                       std::int32_t secondary) {
  // Unsigned, so that overflow wraps.
  const auto left = static_cast<std::uint32_t>(primary);
  const auto right = static_cast<std::uint32_t>(secondary);
  switch (operation) {
    case '+': return static_cast<std::int32_t>(left + right);
    case '-': return static_cast<std::int32_t>(left - right);
    case '*': return static_cast<std::int32_t>(left * right);
    case '&': return primary & secondary;
    case '|': return primary | secondary;
    case '^': return primary ^ secondary;
    case '<': return primary << (right % 32);
    default: return primary >> (right % 32);
  }
}

/// Empty for a value that is not known, as when the linter runs a calculation.
using CalcValue = std::optional<std::int32_t>;

/// Runs a calculation on `variables.load(letter)` and `variables.store(letter, value)`, with
/// letters in upper case. Returns false if a `?` or `!` tests an unknown value.
template <class Variables>
bool run_calculation(std::string_view calculation, Variables& variables) {
  using enum CalcStep;
  CalcValue primary = variables.load('P');
  CalcValue secondary = primary;
  for (const char c : calculation) {
    switch (calc_step(c)) {
      case store: variables.store(c, primary); break;
      case load: secondary = std::exchange(primary, variables.load(to_upper(c))); break;
      case digit: secondary = c - '0'; break;
      case exchange: std::swap(primary, secondary); break;
      case arithmetic:
        primary = primary && secondary ? CalcValue{calc_arithmetic(c, *primary, *secondary)}
                                       : std::nullopt;
        break;
      case stop:
        if (!primary) return false;
        if ((*primary == 0) == (c == '?')) return true;
        break;
      default: break;
    }
  }
  return true;
}

/// The register that a letter of either case names, in a calculation or an escape.
constexpr std::optional<unsigned> register_of_letter(char c) {
  if (c >= 'A' && c <= 'H') return static_cast<unsigned>(c - 'A');
  if (c >= 'a' && c <= 'h') return static_cast<unsigned>(c - 'a');
  return std::nullopt;
}

}  // namespace edkit::tables

#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/superzz/tables/colon/command.hpp"

namespace edkit::tables::colon {

/// A place in a command's text, and the first refusal of the command.
class Scanner {
 public:
  Scanner(std::string_view text, std::optional<Refusal>& refusal)
      : size_(text.size()), rest_(text), refusal_(&refusal) {}

  /// A scanner for a part of the text. Both scanners share one refusal.
  Scanner over(std::string_view part) const { return {part, *refusal_}; }

  std::string_view rest() const { return rest_; }
  std::size_t offset() const { return size_ - rest_.size(); }
  bool at_end() const { return rest_.empty(); }
  bool next_is_among(std::string_view characters) const {
    return !at_end() && characters.find(rest_.front()) != std::string_view::npos;
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  /// Returns NUL at the end of the text.
  char take_one() { return at_end() ? '\0' : take(1).front(); }
  std::string_view take_until(char stop) { return take(rest_.find(stop)); }
  std::string_view take_among(std::string_view characters) {
    return take(rest_.find_first_not_of(characters));
  }
  bool skip(std::string_view text) { return rest_.starts_with(text) && !take(text.size()).empty(); }

  /// An optional sign and digits. A number that is too large counts as the largest.
  std::optional<int> take_number(int base = 10) {
    constexpr std::int64_t largest = std::numeric_limits<int>::max();
    const int sign = next_is_among("+-") && take_one() == '-' ? -1 : 1;
    const std::string_view found = take_among(base == 10 ? digits : hexadecimal_digits);
    if (found.empty()) return std::nullopt;
    return sign * static_cast<int>(std::min(parse_integer(found, base).value_or(largest), largest));
  }

  /// Keeps the first refusal, and drops the rest of the text so that every loop ends.
  template <class... Args>
  void refuse(Refusal::Reason reason, fmt::format_string<Args...> format, Args&&... args) {
    if (!*refusal_) *refusal_ = {reason, fmt::format(format, std::forward<Args>(args)...)};
    rest_ = {};
  }
  template <class... Args>
  void syntax_error(fmt::format_string<Args...> format, Args&&... args) {
    refuse(Refusal::Reason::syntax, format, std::forward<Args>(args)...);
  }

  static constexpr std::string_view digits = "0123456789";
  static constexpr std::string_view hexadecimal_digits = "0123456789ABCDEFabcdef";

 private:
  std::size_t size_;
  std::string_view rest_;
  std::optional<Refusal>* refusal_;
};

/// Reads all that is left as `<cc>Name<pp>`.
TileName read_tile(Scanner in, Command& command);
/// Reads all that is left as the argument of `command`, whose type is known.
void read_argument(Scanner in, Command& command);

}  // namespace edkit::tables::colon

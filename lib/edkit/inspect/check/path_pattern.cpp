#include "edkit/inspect/check/path_pattern.hpp"

#include <algorithm>
#include <optional>

#include "edkit/base/text.hpp"

namespace edkit::inspect {
namespace {

/// `star` stands for any run of items. Only the last star is ever tried again, so no pattern takes
/// longer than the product of the lengths.
template <class Pattern, class Items, class Star, class Fits>
bool matches_wildcards(const Pattern& pattern, const Items& items, Star star, Fits fits) {
  std::size_t next = 0;
  std::optional<std::size_t> after_star;
  std::size_t covered = 0;
  for (std::size_t item = 0; item < items.size();) {
    if (next < pattern.size() && pattern[next] == star) {
      after_star = ++next;
      covered = item;
    } else if (next < pattern.size() && fits(pattern[next], items[item])) {
      ++next;
      ++item;
    } else if (after_star) {
      next = *after_star;
      item = ++covered;
    } else {
      return false;
    }
  }
  while (next < pattern.size() && pattern[next] == star) ++next;
  return next == pattern.size();
}

bool matches_name(std::string_view pattern, std::string_view name) {
  return matches_wildcards(
      decode_utf8(pattern), decode_utf8(name), U'*',
      [](char32_t wanted, char32_t c) { return wanted == U'?' || wanted == c; });
}

}  // namespace

PathPattern::PathPattern(std::string_view text) {
  std::string path{text};
  std::ranges::replace(path, '\\', '/');
  if (path.ends_with('/')) path.pop_back();
  if (path.find('/') == std::string::npos) names_.emplace_back("**");
  for (const std::string_view name : split(path, '/')) {
    if (!name.empty() && name != ".") names_.emplace_back(name);
  }
  names_.emplace_back("**");
}

bool PathPattern::covers(std::string_view path) const {
  return matches_wildcards(names_, split(path, '/'), "**", matches_name);
}

}  // namespace edkit::inspect

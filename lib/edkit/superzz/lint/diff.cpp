#include "edkit/superzz/lint/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <vector>

namespace edkit::lint {
namespace {

constexpr std::size_t context_lines = 3;

using Lines = std::span<const std::string_view>;

/// Each with its line feed, if it has one.
std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

void append_lines(std::string& diff, char mark, Lines lines) {
  for (const std::string_view line : lines) {
    diff.append(1, mark).append(line);
    if (!line.ends_with('\n')) diff += "\n\\ No newline at end of file\n";
  }
}

void append_hunk(std::string& diff, std::size_t first, Lines before, Lines after) {
  diff += fmt::format("@@ -{0},{1} +{0},{1} @@\n", first + 1, before.size());
  for (std::size_t begin = 0, end = 0; begin < before.size(); begin = end) {
    const bool same = before[begin] == after[begin];
    while (end < before.size() && (before[end] == after[end]) == same) ++end;
    append_lines(diff, same ? ' ' : '-', before.subspan(begin, end - begin));
    if (!same) append_lines(diff, '+', after.subspan(begin, end - begin));
  }
}

}  // namespace

std::string unified_diff(std::string_view name, std::string_view before, std::string_view after) {
  if (before == after) return {};
  const std::vector<std::string_view> old_lines = lines_of(before);
  const std::vector<std::string_view> new_lines = lines_of(after);

  std::vector<std::pair<std::size_t, std::size_t>> hunks;
  for (std::size_t line = 0; line < old_lines.size(); ++line) {
    if (old_lines[line] == new_lines.at(line)) continue;
    const std::size_t begin = line - std::min(line, context_lines);
    if (hunks.empty() || hunks.back().second < begin) hunks.emplace_back(begin, begin);
    hunks.back().second = std::min(line + 1 + context_lines, old_lines.size());
  }

  // A tab tells `patch` where a name with a space ends.
  const std::string_view stop = name.find(' ') == std::string_view::npos ? "" : "\t";
  std::string diff = fmt::format("--- {0}{1}\n+++ {0}{1}\n", name, stop);
  for (const auto& [begin, end] : hunks) {
    append_hunk(diff, begin, Lines{old_lines}.subspan(begin, end - begin),
                Lines{new_lines}.subspan(begin, end - begin));
  }
  return diff;
}

}  // namespace edkit::lint

#include "edkit/base/suggestion.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "edkit/base/text.hpp"

namespace edkit {
namespace {

// Keeps the cost of a comparison small whatever a file holds.
constexpr std::size_t longest_name = 96;

/// Insertions, deletions, replacements and swaps of neighbours, with letter case free. Any result
/// from `bound` up only says that the distance is at least `bound`.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t bound) {
  std::array<std::array<std::size_t, longest_name + 1>, 3> rows;
  std::iota(rows[0].begin(), rows[0].begin() + b.size() + 1, std::size_t{0});
  const auto same = [&](std::size_t i, std::size_t j) { return to_lower(a[i]) == to_lower(b[j]); };

  for (std::size_t i = 1; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i - 1) % 3];
    std::size_t least = row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i - 1, j - 1) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i - 1, j - 2) && same(i - 2, j - 1)) {
        row[j] = std::min(row[j], rows[(i - 2) % 3][j - 2] + 1);
      }
      least = std::min(least, row[j]);
    }
    if (least >= bound) return bound;
  }
  return rows[a.size() % 3][b.size()];
}

}  // namespace

Suggestion::Suggestion(std::string_view typed)
    : typed_(typed), distance_to_beat_(1 + std::min<std::size_t>(3, typed.size() / 3)) {}

void Suggestion::consider(std::string_view candidate) {
  const std::size_t longer = std::max(typed_.size(), candidate.size());
  const std::size_t shorter = std::min(typed_.size(), candidate.size());
  if (longer > longest_name || longer - shorter >= distance_to_beat_ || candidate == typed_) return;

  const std::size_t distance = edit_distance(typed_, candidate, distance_to_beat_);
  if (distance < distance_to_beat_) {
    distance_to_beat_ = distance;
    best_ = candidate;
  }
}

std::string Suggestion::hint() const {
  return best_.empty() ? std::string{} : "; did you mean '" + best_ + "'?";
}

}  // namespace edkit

#include <algorithm>
#include <map>
#include <string_view>

#include "edkit/inspect/diff/steps.hpp"
#include "edkit/merge/pair_by_key.hpp"

namespace edkit::inspect {
namespace {

/// Finds a longest series of matches that kept their order, and marks all other matches.
void mark_reordered(const std::vector<Match*>& stack) {
  // `ends[n]` is the last match of the best series of n + 1 matches. `previous` links each series
  // backwards.
  std::vector<Match*> ends;
  std::map<Match*, Match*> previous;
  for (Match* match : stack) {
    match->reordered = true;
    const auto end = std::ranges::lower_bound(ends, match->before, {}, &Match::before);
    previous[match] = end == ends.begin() ? nullptr : *std::prev(end);
    *(end == ends.end() ? ends.emplace(end) : end) = match;
  }
  for (Match* kept = ends.back(); kept != nullptr; kept = previous[kept]) kept->reordered = false;
}

}  // namespace

std::vector<Match> match_parts(std::span<const Part> before, std::span<const Part> after) {
  std::vector<const Part*> unpaired;
  std::size_t ranks = 0;
  for (const Part& part : before) {
    unpaired.push_back(&part);
    ranks = std::max(ranks, part.keys.size());
  }
  std::vector<Match> matches;
  std::vector<const Part*> added;
  for (const Part& part : after) {
    matches.push_back({nullptr, &part});
    added.push_back(&part);
  }
  for (std::size_t rank = 0; rank < ranks; ++rank) {
    const auto key_of = [rank](const Part& part) {
      return rank < part.keys.size() ? part.keys[rank] : std::string_view{};
    };
    merge::pair_by_key(unpaired, added, key_of, merge::Among::any, [&](auto& old, auto& part) {
      matches[static_cast<std::size_t>(&part - after.data())].before = &old;
    });
  }

  std::map<std::string_view, std::vector<Match*>> stacks;
  for (Match& match : matches) {
    if (match.before != nullptr && match.after->stack &&
        match.before->stack == match.after->stack) {
      stacks[*match.after->stack].push_back(&match);
    }
  }
  for (const auto& [name, stack] : stacks) mark_reordered(stack);

  std::vector<Match> all;
  all.reserve(unpaired.size() + matches.size());
  for (const Part* part : unpaired) all.push_back({part});
  all.insert(all.end(), matches.begin(), matches.end());
  return all;
}

}  // namespace edkit::inspect

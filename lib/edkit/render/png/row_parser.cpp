#include "edkit/render/png/row_parser.hpp"

#include <algorithm>

#include "edkit/base/vectorized.hpp"
#include "edkit/render/png/deflate_code.hpp"

namespace edkit::render {
namespace {

/// Candidates are told apart by this many cells, and only the winner is followed further.
constexpr std::uint32_t lookahead = 4;

/// Counts without a branch, since no branch here could be predicted.
std::uint32_t common_start(const CellId* a, const CellId* b) {
  std::uint32_t count = 0;
  std::uint32_t all_same = 1;
#pragma GCC unroll 4
  for (std::uint32_t i = 0; i < lookahead; ++i) {
    all_same &= a[i] == b[i] ? 1U : 0U;
    count += all_same;
  }
  return count;
}

}  // namespace

RowParser::RowParser(const Mosaic& mosaic, std::size_t pixel_size)
    : mosaic_(&mosaic),
      pixel_size_(static_cast<std::uint32_t>(pixel_size)),
      last_single_(mosaic.atlas().count()),
      steps_(to_size(mosaic.columns())) {
  for (int column = 0; column <= mosaic.columns(); ++column) {
    column_offsets_.push_back(
        static_cast<std::uint32_t>(1 + (to_size(mosaic.left(column)) * pixel_size)));
  }
  forget();
}

void RowParser::forget() {
  history_.assign(lookahead, UINT32_MAX);
  offsets_.assign(lookahead, 0);
  next_row_offset_ = window_size + 1;
  std::ranges::fill(last_single_, 0);
  last_pair_.fill(0);
  last_triple_.fill(0);
}

void RowParser::append_row(int row, std::span<const CellId> cells) {
  const std::size_t start = history_.size();
  history_.insert(history_.end(), cells.begin(), cells.end());
  history_.insert(history_.end(), lookahead, UINT32_MAX - static_cast<CellId>(start));
  offsets_.resize(history_.size());
  std::ranges::transform(column_offsets_, &offsets_[start],
                         [&](std::uint32_t offset) { return next_row_offset_ + offset; });
  const auto height = static_cast<std::uint32_t>(mosaic_->top(row + 1) - mosaic_->top(row));
  next_row_offset_ += height * column_offsets_.back();
}

inline std::array<RowParser::Place*, 3> RowParser::slots_for(Place place) {
  constexpr std::uint32_t mixer = 0x9E3779B1;
  const CellId* cells = &history_[place];
  const std::uint32_t pair = ((cells[0] * mixer) + cells[1]) * mixer;
  const std::uint32_t triple = (pair + cells[2]) * mixer;
  return {&last_single_[cells[0]], &last_pair_[pair >> (32 - hash_bits)],
          &last_triple_[triple >> (32 - hash_bits)]};
}

inline void RowParser::remember(Place place) {
  const auto [single, pair, triple] = slots_for(place);
  *single = *pair = *triple = place;
}

inline RowParser::Match RowParser::longest_match_at(Place place) {
  // The length above the place, so that of the longest the nearest is the greatest.
  const auto rank = [&](Place from) {
    const std::uint64_t length = common_start(&history_[from], &history_[place]);
    return ((length << 32) | from) * (distance(from, place) <= window_size ? 1 : 0);
  };
  const auto [single, pair, triple] = slots_for(place);
  const std::uint64_t best = std::max({rank(*single), rank(*pair), rank(*triple)});
  Match match{static_cast<Place>(best >> 32), static_cast<Place>(best)};
  if (match.length == lookahead) {
    while (history_[match.from + match.length] == history_[place + match.length]) ++match.length;
  }
  return match;
}

inline Step RowParser::step_for(Place place, Match match) const {
  const Atlas& atlas = mosaic_->atlas();
  const CellId cell = history_[place];
  const std::uint32_t length = distance(place, place + match.length);
  if (length < shortest_match) {
    const std::uint32_t to_bottom = distance(last_single_[atlas.bottom(cell)], place);
    return {0, to_bottom <= window_size ? to_bottom : 0, cell};
  }
  // A run of a flat cell is a run of one pixel, which is cheaper to point at.
  const bool is_flat_run = match.from + 1 == place && atlas.is_flat(cell);
  return {length, is_flat_run ? pixel_size_ : distance(match.from, place), cell};
}

EDKIT_VECTORIZED std::size_t RowParser::find_steps(Place place, Place end) {
  std::size_t count = 0;
  while (place < end) {
    const Match match = longest_match_at(place);
    const Step step = steps_[count++] = step_for(place, match);
    const Place stop = place + (step.length > 0 ? match.length : 1);
    for (; place < stop; ++place) remember(place);
  }
  return count;
}

std::span<const Step> RowParser::parse(int row, std::span<const CellId> cells) {
  const auto start = static_cast<Place>(history_.size());
  append_row(row, cells);
  return std::span{steps_}.first(find_steps(start, start + static_cast<Place>(cells.size())));
}

}  // namespace edkit::render

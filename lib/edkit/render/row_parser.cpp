#include "edkit/render/row_parser.hpp"

#include <algorithm>

#include "edkit/render/deflate_code.hpp"

namespace edkit::render {
namespace {

/// Hashes read this far past a cell.
constexpr std::size_t row_marks = 2;

}  // namespace

RowParser::RowParser(const Mosaic& mosaic, std::size_t pixel_size)
    : mosaic_(&mosaic), last_single_(mosaic.atlas().count()) {
  for (int column = 0; column <= mosaic.columns(); ++column) {
    column_offsets_.push_back(
        static_cast<std::uint32_t>(1 + (to_size(mosaic.left(column)) * pixel_size)));
  }
  forget();
}

void RowParser::forget() {
  history_.assign(1, UINT32_MAX);
  offsets_.assign(1, 0);
  next_row_offset_ = window_size + 1;
  std::ranges::fill(last_single_, 0);
  last_pair_.fill(0);
  last_triple_.fill(0);
}

void RowParser::append_row(int row, std::span<const CellId> cells) {
  const std::size_t start = history_.size();
  history_.insert(history_.end(), cells.begin(), cells.end());
  history_.insert(history_.end(), row_marks, UINT32_MAX - static_cast<CellId>(start));
  offsets_.resize(history_.size());
  std::ranges::transform(column_offsets_, &offsets_[start],
                         [&](std::uint32_t offset) { return next_row_offset_ + offset; });
  const auto height = static_cast<std::uint32_t>(mosaic_->top(row + 1) - mosaic_->top(row));
  next_row_offset_ += height * column_offsets_.back();
}

std::size_t RowParser::hash(Place place, unsigned cells) const {
  std::uint32_t mixed = 0;
  for (unsigned i = 0; i < cells; ++i) mixed = (mixed + history_[place + i]) * 0x9E3779B1;
  return mixed >> (32 - hash_bits);
}

void RowParser::remember(Place place) {
  last_single_[history_[place]] = place;
  last_pair_[hash(place, 2)] = place;
  last_triple_[hash(place, 3)] = place;
}

RowParser::Match RowParser::longest_match_at(Place place) const {
  Match best;
  for (const Place from :
       {last_single_[history_[place]], last_pair_[hash(place, 2)], last_triple_[hash(place, 3)]}) {
    if (distance(from, place) > window_size) continue;
    Place length = 0;
    while (history_[from + length] == history_[place + length]) ++length;
    if (length > best.length) best = {length, from};
  }
  return best;
}

std::span<const Step> RowParser::parse(int row, std::span<const CellId> cells) {
  auto place = static_cast<Place>(history_.size());
  const Place end = place + static_cast<Place>(cells.size());
  append_row(row, cells);
  steps_.clear();
  while (place < end) {
    const CellId cell = history_[place];
    const Match match = longest_match_at(place);
    const std::uint32_t length = distance(place, place + match.length);
    if (length >= shortest_match) {
      steps_.push_back({length, distance(match.from, place), cell});
      for (const Place stop = place + match.length; place < stop; ++place) remember(place);
    } else {
      const std::uint32_t to_bottom = distance(last_single_[mosaic_->atlas().bottom(cell)], place);
      steps_.push_back({0, to_bottom <= window_size ? to_bottom : 0, cell});
      remember(place++);
    }
  }
  return steps_;
}

}  // namespace edkit::render

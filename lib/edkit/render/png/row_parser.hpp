#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "edkit/render/paint/mosaic.hpp"

namespace edkit::render {

/// One step along a row of cells, which holds for each scanline of the row. In bytes.
struct Step {
  /// Of a match. If it is 0, the step is one cell that has to be spelled out.
  std::uint32_t length;
  /// Back to the match, or to the spelled cell's bottom cell; 0 if that is not within reach.
  std::uint32_t distance;
  /// The first one.
  CellId cell;
};

/// Finds DEFLATE's matches among cell numbers and not among bytes, which is why the work follows
/// the number of cells and not of pixels.
class RowParser {
 public:
  RowParser(const Mosaic& mosaic, std::size_t pixel_size);

  /// No match will reach back before the next row.
  void forget();
  /// `row` is the one after the last. The result lasts until the next call.
  std::span<const Step> parse(int row, std::span<const CellId> cells);

  /// Where each column begins in a scanline, which its filter's number heads; and then the end.
  std::span<const std::uint32_t> column_offsets() const { return column_offsets_; }

 private:
  /// An index into `history_`.
  using Place = std::uint32_t;
  static constexpr unsigned hash_bits = 12;

  struct Match {
    Place length = 0;
    Place from = 0;
  };

  void append_row(int row, std::span<const CellId> cells);
  std::uint32_t distance(Place from, Place to) const { return offsets_[to] - offsets_[from]; }
  /// Where the tables keep the last places that began with the same one, two and three cells.
  std::array<Place*, 3> slots_for(Place place);
  Match longest_match_at(Place place);
  void remember(Place place);
  Step step_for(Place place, Match match) const;
  std::size_t find_steps(Place place, Place end);

  const Mosaic* mosaic_;
  std::uint32_t pixel_size_;
  std::vector<std::uint32_t> column_offsets_;

  /// The rows so far, each followed by marks that match nothing. Place 0 is out of all reach.
  std::vector<CellId> history_;
  /// Where each of those cells begins in the stream.
  std::vector<std::uint32_t> offsets_;
  std::uint32_t next_row_offset_ = 0;
  /// The last place of each cell, and of each hash of two and of three cells.
  std::vector<Place> last_single_;
  std::array<Place, 1U << hash_bits> last_pair_{};
  std::array<Place, 1U << hash_bits> last_triple_{};
  std::vector<Step> steps_;
};

}  // namespace edkit::render

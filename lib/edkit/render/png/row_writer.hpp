#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "edkit/render/png/codebook.hpp"
#include "edkit/render/png/row_parser.hpp"

namespace edkit::render {

/// Turns the steps of a row of cells into its scanlines. It writes them side by side, step by step,
/// so that a match is coded once for all of them and a cell is fetched from memory once.
class RowWriter {
 public:
  RowWriter(const Codebook& book, const ScanlineCodes& codes, std::size_t cell_height,
            std::size_t scanline_size, std::size_t pixel_size);

  /// The cells are `height` high. Returns false if one of them is not in the codebook.
  bool write(std::span<const Step> steps, std::size_t height);

  std::size_t bit_count(std::size_t scanline) const {
    return lines_[scanline].bits_since(start_of(scanline));
  }
  /// The stream is in a block of the code for first scanlines, and is left in one.
  void append_to(BitWriter& stream) const;

 private:
  std::uint8_t* start_of(std::size_t scanline) const {
    return storage_.data() + (scanline * line_room_);
  }
  bool fetch_cells(std::span<const Step> steps) const;
  /// Writes the scanlines from `first` to `end`, which have one code.
  void write_scanlines(std::span<const Step> steps, std::size_t first, std::size_t end);

  const Codebook* book_;
  const ScanlineCodes* codes_;
  std::size_t pixel_size_;
  std::size_t line_room_;
  BitBuffer storage_;
  BitBuffer matches_;
  std::vector<BitWriter> lines_;
};

}  // namespace edkit::render

#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "edkit/base/disk.hpp"
#include "edkit/render/png/codebook.hpp"
#include "edkit/render/png/row_sample.hpp"
#include "edkit/render/png/scanline_encoder.hpp"

namespace edkit::render {

/// The map-driven path. The map already says where its picture repeats, so this writes a PNG
/// without ever seeing the picture:
///
/// 1. `Mosaic` gives each row as cell numbers, and `Atlas` the pixels of each distinct cell.
/// 2. A sample of the rows fixes the `ScanlineCodes`, and `Codebook` codes each cell once.
/// 3. `RowParser` finds matches among the numbers, and `RowWriter` strings the bits together.
/// 4. The Adler-32 comes from two sums for each cell.
///
/// It refers to the mosaic and the format.
class MapEncoder {
 public:
  MapEncoder(const Mosaic& mosaic, const PixelFormat& format, std::size_t budget, unsigned threads);

  /// False if the cells took more than the budget, in which case nothing else may be called.
  bool is_ready() const { return book_.has_value(); }

  /// Some scanlines from a typical part of the picture, and the bytes that they would take.
  struct Trial {
    int top;
    int count;
    std::size_t size;
    /// How much of the picture is like it.
    std::uint64_t weight;
  };
  std::vector<Trial> try_scanlines(std::size_t spots, int count) const;

  /// With `second_try`, each band that is not nearly blank is encoded by the general path too, and
  /// the smaller one is kept.
  void write(unsigned threads, Output& output, std::optional<Effort> second_try = {}) const;

 private:
  class Bands;

  const Mosaic* mosaic_;
  const PixelFormat* format_;
  Grounds grounds_;
  std::vector<SampleRow> sample_;
  ScanlineCodes codes_;
  std::optional<Codebook> book_;
};

}  // namespace edkit::render

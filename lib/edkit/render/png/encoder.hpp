#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "edkit/render/png/band_encoder.hpp"

namespace edkit::render {

/// Turns a picture into bands of a PNG, whose bytes do not depend on the number of threads.
///
/// 1. A census of the distinct cells gives the pixel format.
/// 2. A sample of the rows gives the strategy.
/// 3. `Scanlines` joins and filters the cells, `Matcher` finds their repeats, and `write_block`
///    codes the result.
///
/// The encoder refers to the picture.
class Encoder {
 public:
  /// Without `ends_image`, the bands of another picture will follow in the same PNG image.
  Encoder(const Picture& picture, const Encoding& encoding, bool ends_image = true);

  ColorCensus count_colors();
  /// Calls `use` with each band, from the top down. A band lasts until `use` returns.
  void encode(const PixelFormat& format, const std::function<void(const Band&)>& use);

 private:
  struct Worker {
    std::unique_ptr<CellReader> reader;
    std::optional<BandEncoder> encoder;
  };

  CellReader& reader_of(unsigned thread);
  BandEncoder& encoder_of(unsigned thread, const PixelFormat& format);
  Strategy choose_strategy(const PixelFormat& format);

  const Picture* picture_;
  bool small_;
  bool ends_image_;
  std::vector<RowRange> bands_;
  unsigned threads_;
  std::vector<Worker> workers_;
};

/// The format that makes the smallest file of a picture with these colours.
PixelFormat smallest_format(const ColorCensus& colors, Size picture);

}  // namespace edkit::render

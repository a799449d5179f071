#pragma once

#include <cstdint>
#include <memory>

#include "edkit/render/png/png_writer.hpp"
#include "edkit/render/png/scanlines.hpp"

struct libdeflate_compressor;

namespace edkit::render {

/// How to compress a picture.
struct Strategy {
  Filter filter = Filter::none;
  /// The bytes from one search for a match to the next. With 0, only equal cells make matches.
  std::size_t search_step = 0;
};

/// Compresses bands of a picture. An encoder refers to its arguments, and serves one thread.
class BandEncoder {
 public:
  BandEncoder(const Picture& picture, CellReader& reader, const PixelFormat& format,
              bool ends_image = true);

  /// The band's blocks lie in `storage`.
  Band encode(RowRange rows, Strategy strategy, Buffer<std::uint8_t>& storage);
  /// As `encode`, but by a slow search for matches of any kind.
  Band encode_small(RowRange rows, Strategy strategy, Buffer<std::uint8_t>& storage);

  /// About how many bits the rows take after the first `skipped`, which only fill the window.
  double estimate(RowRange rows, int skipped, Strategy strategy);

 private:
  int height_;
  bool ends_image_;
  Scanlines scanlines_;
  Matcher matcher_;
  Buffer<Token> tokens_;
  // Only for `encode_small`.
  std::shared_ptr<libdeflate_compressor> compressor_;
  Buffer<std::uint8_t> raw_;
  Buffer<std::uint8_t> packed_;
};

}  // namespace edkit::render

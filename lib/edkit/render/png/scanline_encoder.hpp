#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "edkit/base/disk.hpp"
#include "edkit/render/picture.hpp"
#include "edkit/render/png/compressor.hpp"
#include "edkit/render/png/filter.hpp"
#include "edkit/render/png/pixel_matcher.hpp"
#include "edkit/render/png/png_stream.hpp"

/// The general path, for any picture: it paints bands of rows, and compresses their scanlines.
namespace edkit::render {

enum class Effort : std::uint8_t {
  /// The pixel matcher alone.
  quick,
  /// libdeflate, or the pixel matcher on a band where that does better.
  usual,
  /// The same with every filter, and libdeflate's slow search.
  thorough,
};

/// Each thread has its own. It refers to the picture and the format.
class ScanlineEncoder {
 public:
  ScanlineEncoder(const Picture& picture, const PixelFormat& format, Effort effort);

  /// From `top` down, as far as the picture goes. The result lasts until the next call.
  Band encode(int top, int count);

 private:
  Filter best_filter(const Rows& rows);
  /// Fills `scanlines_` with one row in `share`.
  void filter_sample(const Rows& rows, std::size_t share, Filter filter);
  /// Of `scanlines_`. Without a compressor, by the pixel matcher alone.
  ByteView compress(std::optional<Compressor>& compressor, bool is_last);

  const Picture* picture_;
  const PixelFormat* format_;
  Effort effort_;
  PixelMatcher matcher_;
  /// Of the samples, and then of the band.
  std::optional<Compressor> judge_;
  std::optional<Compressor> compressor_;
  std::vector<Rgba> pixels_;
  Bytes scanlines_;
};

/// The smallest format, or nearly. It paints as much of the picture as it takes to be sure.
PixelFormat find_format(const Picture& picture, unsigned threads);

void encode_scanlines(const Picture& picture, const PixelFormat& format, Effort effort,
                      unsigned threads, Output& output);

/// About how many bytes an ordinary PNG writer would spend on some rows, as RGBA with the adaptive
/// filter. A quick estimate may be a third too high.
std::size_t ordinary_size(const Picture& picture, int top, int count, Effort effort);

}  // namespace edkit::render

#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include "edkit/base/disk.hpp"
#include "edkit/render/pixel_format.hpp"

namespace edkit::render {

/// Some scanlines as DEFLATE blocks that refer to nothing before them and end on a whole byte.
/// Only the last band of a picture has a final block.
struct Band {
  ByteView blocks;
  /// The Adler-32 and the size of the filtered scanlines.
  std::uint32_t checksum = 1;
  std::uint64_t raw_size = 0;
};

/// Each thread has its own.
class BandEncoder {
 public:
  virtual ~BandEncoder() = default;
  /// The result depends on `index` alone, and lasts until the next call.
  virtual Band encode(std::size_t index) = 0;
};

struct PngPlan {
  Size size;
  const PixelFormat* format;
  std::size_t band_count;
  std::function<std::unique_ptr<BandEncoder>()> make_encoder;
};

/// Encodes the bands in parallel and writes them in order, with one in memory for each thread.
void write_bands(const PngPlan& plan, unsigned threads, Output& output);

/// The bytes that a format adds to the file for its palette.
std::size_t palette_cost(const PixelFormat& format);

}  // namespace edkit::render

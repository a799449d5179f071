#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "edkit/base/disk.hpp"
#include "edkit/render/png/pixel_format.hpp"

namespace edkit::render {

/// Some scanlines as DEFLATE blocks that refer to nothing before them and end on a whole byte.
/// Only the last band of a picture has a final block.
struct Band {
  ByteView blocks;
  /// The Adler-32 and the size of the filtered scanlines.
  std::uint32_t checksum = 1;
  std::uint64_t raw_size = 0;
};

/// Hands out the bands of a picture to threads, and writes them in order.
class BandQueue {
 public:
  virtual ~BandQueue() = default;
  /// Calls `encode` with the number of one band after another, until none is left.
  virtual void take_each(const std::function<Band(int)>& encode) = 0;
};

struct PngPlan {
  Size size;
  const PixelFormat* format;
  std::size_t band_count;
};

/// Writes a whole file. Each thread calls `work` once, and encodes one band at a time. A band must
/// depend on its number alone.
void write_bands(const PngPlan& plan, unsigned threads, const std::function<void(BandQueue&)>& work,
                 Output& output);

/// The bytes that a format adds to the file for its palette.
std::size_t palette_cost(const PixelFormat& format);

}  // namespace edkit::render

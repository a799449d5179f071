#pragma once

#include <cstdint>
#include <span>

#include "edkit/base/bytes.hpp"
#include "edkit/render/png/pixel_format.hpp"

namespace edkit::render {

/// PNG's five ways to predict a byte, with their numbers in the file.
enum class Filter : std::uint8_t {
  none,
  sub,
  up,
  average,
  paeth,
  /// For each row, the one that leaves the smallest numbers.
  adaptive,
};

/// Whole rows of a picture.
struct Rows {
  std::size_t width = 0;
  /// The row before them, which is empty at the top of the picture.
  std::span<const Rgba> above;
  std::span<const Rgba> pixels;

  std::size_t height() const { return pixels.size() / width; }
  Rows part(std::size_t top, std::size_t count) const {
    return {width, top == 0 ? above : pixels.subspan((top - 1) * width, width),
            pixels.subspan(top * width, count * width)};
  }
};

/// Appends each row as a scanline: the number of its filter, and its filtered bytes.
void append_scanlines(const Rows& rows, const PixelFormat& format, Filter filter, Bytes& out);

}  // namespace edkit::render

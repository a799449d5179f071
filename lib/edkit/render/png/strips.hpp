#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "edkit/base/bytes.hpp"
#include "edkit/render/paint/mosaic.hpp"
#include "edkit/render/png/deflate_code.hpp"

/// A strip is one pixel row of a cell, as it stands in a scanline. The first scanline of each row
/// of cells has no filter and the others have Up, so a cell's strips are the same wherever it is.
namespace edkit::render {

/// A cell's strips, one after another. Up to 32 bytes may be read on either side.
struct Strips {
  const std::uint8_t* data = nullptr;
  /// In bytes.
  std::size_t width = 0;
  std::size_t height = 0;

  ByteView all() const { return {data, width * height}; }
  ByteView operator[](std::size_t y) const { return {data + (y * width), width}; }
};

/// Turns cells into strips. Each thread has its own.
class StripCutter {
 public:
  StripCutter(const Mosaic& mosaic, const PixelFormat& format)
      : mosaic_(&mosaic), format_(&format) {}

  /// The result lies in `storage`.
  Strips cut(CellId cell, Bytes& storage);

 private:
  std::span<const Rgba> zoomed(std::span<const Rgba> pixels, Size size);

  const Mosaic* mosaic_;
  const PixelFormat* format_;
  std::vector<Rgba> composited_;
  std::vector<Rgba> zoomed_;
  Bytes unfiltered_;
};

/// The bytes at each end of a strip that a match can take from the cell at the bottom of its stack.
struct Margins {
  std::uint16_t left = 0;
  std::uint16_t right = 0;

  ByteView between(ByteView strip) const {
    return strip.subspan(left, strip.size() - left - right);
  }
};

/// Each is 0 or the length of one match. The strips are of one size.
inline Margins find_margins(ByteView strip, ByteView bottom) {
  constexpr std::size_t word = sizeof(std::uint64_t);
  // A shorter match takes more bits than its literals.
  constexpr std::size_t shortest_margin = 5;
  const auto difference = [&](std::size_t end) {
    std::uint64_t own = 0;
    std::uint64_t other = 0;
    std::memcpy(&own, strip.data() + end - word, word);
    std::memcpy(&other, bottom.data() + end - word, word);
    return own ^ other;
  };
  const auto as_match = [](std::size_t length) {
    return static_cast<std::uint16_t>(length < shortest_margin ? 0
                                                               : std::min(length, longest_match));
  };

  std::size_t left = 0;
  while (left < strip.size() && difference(left + word) == 0) left += word;
  left += to_size(std::countr_zero(difference(left + word))) / 8;
  const std::uint16_t left_match = as_match(std::min(left, strip.size()));

  const std::size_t rest = strip.size() - left_match;
  std::size_t right = 0;
  while (right + word < rest && difference(strip.size() - right) == 0) right += word;
  right += to_size(std::countl_zero(difference(strip.size() - right))) / 8;
  return {left_match, as_match(std::min(right, rest))};
}

/// Gives a `SymbolCounts` or a `SymbolWriter` some bytes of a strip: literals, and a match for each
/// long run of one pixel.
template <class Sink>
void spell(ByteView bytes, std::size_t pixel_size, Sink& sink) {
  constexpr std::size_t shortest_run = 8;
  const std::uint8_t* at = bytes.data();
  const std::uint8_t* const end = at + bytes.size();
  while (end - at >= 4) {
    if (std::memcmp(at, at - pixel_size, shortest_run) == 0 && at != bytes.data() &&
        static_cast<std::size_t>(end - at) >= shortest_run) {
      std::size_t length = shortest_run;
      while (at + length < end && at[length] == *(at + length - pixel_size)) ++length;
      sink.match(length, pixel_size);
      at += length;
    } else {
      sink.four_literals(at);
      at += 4;
    }
  }
  while (at < end) sink.literal(*at++);
}

}  // namespace edkit::render

#pragma once

#include <cstddef>
#include <cstdint>

#include "edkit/base/disk.hpp"
#include "edkit/render/picture.hpp"
#include "edkit/render/pixel_format.hpp"

/// The general path, for any picture: it paints bands of rows, and compresses their scanlines.
namespace edkit::render {

enum class Effort : std::uint8_t {
  /// The pixel matcher alone.
  quick,
  /// The pixel matcher or libdeflate, whichever does better on each band.
  usual,
  /// The same with every filter, and libdeflate's slow search.
  thorough,
};

/// Paints the picture, or as much of it as it takes, to see its colours.
PixelFormat find_format(const Picture& picture, unsigned threads);

void encode_scanlines(const Picture& picture, const PixelFormat& format, Effort effort,
                      unsigned threads, Output& output);

/// The bytes that an ordinary PNG writer would spend on some rows: RGBA, the adaptive filter, and
/// the usual level of compression.
std::size_t ordinary_size(const Picture& picture, int top, int count);

}  // namespace edkit::render

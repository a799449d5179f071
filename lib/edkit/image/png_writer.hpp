#pragma once

#include <span>

#include "edkit/base/bytes.hpp"
#include "edkit/image/image.hpp"

namespace edkit::image {

/// An RGBA PNG of an image that is not empty. Maps go through `render`, which is far faster.
Bytes encode_png(const Image& image);
/// A PNG of at most 256 colours. Each pixel is an index of `palette`, top row first.
Bytes encode_png(Size size, ByteView pixels, std::span<const Rgba> palette);

}  // namespace edkit::image

#pragma once

#include <span>

#include "edkit/base/bytes.hpp"
#include "edkit/image/image.hpp"

namespace edkit::image {

/// An RGBA PNG of an image that is not empty. `render::encode_png` makes a smaller one, in a pixel
/// format of its own choice.
Bytes encode_png(const Image& image);
/// Each pixel is an index of `palette`, which is kept as it is, or with no palette an `Rgba`.
Bytes encode_png(Size size, ByteView pixels, std::span<const Rgba> palette);

}  // namespace edkit::image

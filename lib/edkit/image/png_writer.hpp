#pragma once

#include "edkit/base/bytes.hpp"
#include "edkit/image/image.hpp"

namespace edkit::image {

/// An RGBA PNG of an image that is not empty. Maps go through `render`, which is far faster.
Bytes encode_png(const Image& image);

}  // namespace edkit::image

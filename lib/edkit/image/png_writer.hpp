#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include "edkit/base/bytes.hpp"
#include "edkit/image/image.hpp"

namespace edkit::image {

/// All of a PNG that comes before the pixels. A pixel of 1 byte is an index of `palette`, of 3
/// bytes RGB, and of 4 bytes RGBA.
Bytes start_png(Size size, std::size_t pixel_size, std::span<const Rgba> palette);
/// The chunk's data is the parts, joined.
void append_png_chunk(Bytes& file, std::string_view type, std::initializer_list<ByteView> parts);

/// An RGBA PNG of an image that is not empty. `render::encode_png` makes a smaller file, in a pixel
/// format of its own choice.
Bytes encode_png(const Image& image);
/// Each pixel is an index of `palette`, which is written unchanged, or with no palette an `Rgba`.
Bytes encode_png(Size size, ByteView pixels, std::span<const Rgba> palette);

}  // namespace edkit::image

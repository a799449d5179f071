#pragma once

#include <string_view>

#include "edkit/base/bytes.hpp"
#include "edkit/image/geometry.hpp"

namespace edkit::foreign {

/// The data of the first chunk of this type. Empty if there is none, or if the file is no PNG.
ByteView png_chunk(ByteView file, std::string_view type);

/// The PNG with `data` in place of that of its chunk of this type. If it has none, the chunk goes
/// before the last one.
Bytes with_png_chunk(ByteView file, std::string_view type, ByteView data);

/// An RGBA PNG with no filters, which tiles gain little from. It is several times as fast as
/// `image::encode_png`, and unlike `render::encode_png` it never makes a palette.
Bytes true_color_png(image::Size size, ByteView pixels);

}  // namespace edkit::foreign

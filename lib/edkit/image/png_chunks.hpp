#pragma once

#include <span>
#include <string_view>

#include "edkit/base/bytes.hpp"
#include "edkit/base/diagnostics.hpp"
#include "edkit/image/color.hpp"
#include "edkit/image/geometry.hpp"

namespace edkit::image {

inline bool is_png(ByteView file) {
  return text_of(file).starts_with("\x89PNG");
}

/// The data of the first chunk of this type. Empty if there is none, or if the file is no PNG.
ByteView png_chunk(ByteView file, std::string_view type);

/// The PNG with `data` in place of that of its chunk of this type. If it has none, the chunk goes
/// before the last one.
Bytes with_png_chunk(ByteView file, std::string_view type, ByteView data);

/// Throws `InputError` if a chunk that holds pixels is cut short or fails its checksum.
void check_png_chunks(ByteView file, const Location& where);

void append_png_chunk(Bytes& file, std::string_view type, ByteView data);

/// All that comes before the pixels. With a `pixel_size` of 1 they are indices of `palette`, with 3
/// they are RGB and with 4 RGBA.
Bytes start_png(Size size, std::size_t pixel_size, std::span<const Rgba> palette);

}  // namespace edkit::image

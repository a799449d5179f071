#pragma once

#include <array>
#include <span>
#include <string_view>

#include "edkit/base/bytes.hpp"
#include "edkit/base/diagnostics.hpp"
#include "edkit/image/color.hpp"

namespace edkit::image {

/// The data of the first chunk of this type. Empty if there is none, or if the file is no PNG.
ByteView png_chunk(ByteView file, std::string_view type);

/// The PNG with `data` in place of that of its chunk of this type. If it has none, the chunk goes
/// before the last one.
Bytes with_png_chunk(ByteView file, std::string_view type, ByteView data);

/// Throws `InputError` if a chunk that holds pixels is cut short or fails its checksum.
void check_png_chunks(ByteView file, const Location& where);

/// A number as a PNG holds it.
std::array<std::uint8_t, 4> big_endian(std::size_t value);

/// The data of the chunks PLTE and tRNS. An empty one is left out of the file.
struct PngPalette {
  Bytes colors;
  Bytes alphas;
};

PngPalette png_palette(std::span<const Rgba> palette);

}  // namespace edkit::image

#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "edkit/base/bytes.hpp"
#include "edkit/base/diagnostics.hpp"
#include "edkit/image/image.hpp"

/// What `decode` chooses between. Each function may assume its format's signature.
namespace edkit::image::codecs {

Size png_size(ByteView bytes, const Location& where);
Image decode_png(ByteView bytes, const Location& where);

Size jpeg_size(ByteView bytes, const Location& where);
Image decode_jpeg(ByteView bytes, const Location& where);

Size bmp_size(ByteView bytes, const Location& where);
Image decode_bmp(ByteView bytes, const Location& where);

Size pcx_size(ByteView bytes, const Location& where);
Image decode_pcx(ByteView bytes, const Location& where);

inline InputError damaged(const Location& where, std::string_view format, std::string_view fault) {
  return {where, "bad-image", "cannot decode the {} image: {}", format, fault};
}

constexpr std::string_view cut_short = "the file is cut short";

/// Full size, so that no index needs checking.
using Palette = std::array<Rgba, 256>;

/// For a file to overwrite as far as its own palette goes.
constexpr Palette black_palette() {
  Palette palette;
  palette.fill({0, 0, 0, 255});
  return palette;
}

/// Sample `index` of a row that packs 1, 2, 4 or 8 bits for each, leftmost first.
constexpr unsigned packed_sample(ByteView row, std::size_t index, unsigned bits) {
  const std::size_t bit = index * bits;
  return (static_cast<unsigned>(row[bit / 8]) >> (8 - bits - (bit % 8))) & ((1U << bits) - 1);
}

/// Gives every invisible pixel one value, so that pictures which look equal compare equal.
void clear_invisible(std::span<Rgba> pixels);

}  // namespace edkit::image::codecs

#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include "edkit/base/bytes.hpp"
#include "edkit/base/diagnostics.hpp"
#include "edkit/image/image.hpp"

/// The decoders of the image formats. A function for one format may assume its signature.
namespace edkit::image::codecs {

/// Decodes an image from the top down, so that the caller can stop early and convert only the
/// pixels that it needs. After an error it must not be used again.
class RowDecoder {
 public:
  virtual ~RowDecoder() = default;

  /// The bytes of a row, in a form close to the file's own.
  virtual std::size_t row_size() const = 0;
  /// With an empty span, it passes over the row.
  virtual void read_row(std::span<std::uint8_t> row) = 0;
  /// Fills `into` with the pixels of such a row from column `x` on.
  virtual void convert(ByteView row, int x, std::span<Rgba> into) const = 0;
};

/// These two tell the format by its signature. The decoder refers to both arguments, and is null
/// for an image that can only be decoded whole.
Size size_of(ByteView bytes, const Location& where);
std::unique_ptr<RowDecoder> open_rows(ByteView bytes, const Location& where);

Size png_size(ByteView bytes, const Location& where);
Image decode_png(ByteView bytes, const Location& where);
std::unique_ptr<RowDecoder> open_png_rows(ByteView bytes, const Location& where);

Size jpeg_size(ByteView bytes, const Location& where);
Image decode_jpeg(ByteView bytes, const Location& where);

Size gif_size(ByteView bytes, const Location& where);
Image decode_gif(ByteView bytes, const Location& where);

Size webp_size(ByteView bytes, const Location& where);
Image decode_webp(ByteView bytes, const Location& where);

Size bmp_size(ByteView bytes, const Location& where);
Image decode_bmp(ByteView bytes, const Location& where);

Size pcx_size(ByteView bytes, const Location& where);
Image decode_pcx(ByteView bytes, const Location& where);

inline InputError damaged(const Location& where, std::string_view format, std::string_view fault) {
  return {where, "bad-image", "cannot decode the {} image: {}", format, fault};
}

/// Calls `read`, and gives any fault that it finds in an image a note at the reference to it.
template <class Read>
auto noting_reference(const Location& asked_by, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    if (asked_by.file.empty()) throw;
    Diagnostic diagnostic = error.diagnostic();
    diagnostic.note(asked_by, "the image is named here");
    throw InputError{std::move(diagnostic)};
  }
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

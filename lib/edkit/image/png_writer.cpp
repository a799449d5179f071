#include "edkit/image/png_writer.hpp"

#include <libdeflate.h>

#include <array>
#include <memory>
#include <new>

#include "edkit/image/png_chunks.hpp"

namespace edkit::image {
namespace {

enum class ColorType : std::uint8_t { indexed = 3, rgba = 6 };

/// A file with a header and an end, and room for chunks between them.
Bytes png_without_pixels(Size size, ColorType type) {
  using namespace std::string_view_literals;
  constexpr auto signature_and_end = "\x89PNG\r\n\x1A\n\0\0\0\0IEND\xAE\x42\x60\x82"sv;
  constexpr std::uint8_t bit_depth = 8;
  Bytes header;
  append(header, big_endian(static_cast<std::size_t>(size.width)));
  append(header, big_endian(static_cast<std::size_t>(size.height)));
  append(header, std::array<std::uint8_t, 5>{bit_depth, static_cast<std::uint8_t>(type)});
  return with_png_chunk(bytes_of(signature_and_end), "IHDR", header);
}

/// With no filter, which drawn pixels gain little from.
Bytes compressed_rows(Size size, ByteView pixels) {
  constexpr int level = 2;
  const auto height = static_cast<std::size_t>(size.height);
  const std::size_t row_size = pixels.size() / height;
  Bytes rows;
  rows.reserve(pixels.size() + height);
  for (; !pixels.empty(); pixels = pixels.subspan(row_size)) {
    rows.push_back(0);
    append(rows, pixels.first(row_size));
  }
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater{
      libdeflate_alloc_compressor(level), libdeflate_free_compressor};
  if (!deflater) throw std::bad_alloc{};
  Bytes packed(libdeflate_zlib_compress_bound(deflater.get(), rows.size()));
  packed.resize(libdeflate_zlib_compress(deflater.get(), rows.data(), rows.size(), packed.data(),
                                         packed.size()));
  return packed;
}

}  // namespace

Bytes encode_png(const Image& image) {
  const std::span<const Rgba> pixels = image.pixels();
  return encode_png(image.size(),
                    {reinterpret_cast<const std::uint8_t*>(pixels.data()), pixels.size_bytes()},
                    {});
}

Bytes encode_png(Size size, ByteView pixels, std::span<const Rgba> palette) {
  Bytes file = png_without_pixels(size, palette.empty() ? ColorType::rgba : ColorType::indexed);
  const auto [colors, alphas] = png_palette(palette);
  if (!colors.empty()) file = with_png_chunk(file, "PLTE", colors);
  if (!alphas.empty()) file = with_png_chunk(file, "tRNS", alphas);
  return with_png_chunk(file, "IDAT", compressed_rows(size, pixels));
}

}  // namespace edkit::image

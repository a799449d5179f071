#include "edkit/image/png_writer.hpp"

#include <libdeflate.h>

#include <array>
#include <memory>
#include <new>

namespace edkit::image {
namespace {

/// The rows are not filtered, since pixel art gains little from a filter.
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

void append_png_chunk(Bytes& file, std::string_view type, std::initializer_list<ByteView> parts) {
  std::size_t size = 0;
  for (const ByteView part : parts) size += part.size();
  append(file, big_endian(size));
  const std::size_t start = file.size();
  append(file, bytes_of(type));
  for (const ByteView part : parts) append(file, part);
  append(file, big_endian(libdeflate_crc32(0, &file[start], file.size() - start)));
}

Bytes start_png(Size size, std::size_t pixel_size, std::span<const Rgba> palette) {
  constexpr std::uint8_t bit_depth = 8;
  constexpr std::array<std::uint8_t, 5> color_types{0, 3, 0, 2, 6};  // by the size of a pixel
  Bytes header;
  append(header, big_endian(static_cast<std::size_t>(size.width)));
  append(header, big_endian(static_cast<std::size_t>(size.height)));
  append(header, std::array<std::uint8_t, 5>{bit_depth, color_types.at(pixel_size)});
  Bytes colors;
  Bytes alphas;
  for (const Rgba color : palette) {
    append(colors, std::array{color.r, color.g, color.b});
    alphas.push_back(color.a);
  }
  while (!alphas.empty() && alphas.back() == 255) alphas.pop_back();

  Bytes file{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
  append_png_chunk(file, "IHDR", {header});
  if (!colors.empty()) append_png_chunk(file, "PLTE", {colors});
  if (!alphas.empty()) append_png_chunk(file, "tRNS", {alphas});
  return file;
}

Bytes encode_png(const Image& image) {
  const std::span<const Rgba> pixels = image.pixels();
  return encode_png(image.size(),
                    {reinterpret_cast<const std::uint8_t*>(pixels.data()), pixels.size_bytes()},
                    {});
}

Bytes encode_png(Size size, ByteView pixels, std::span<const Rgba> palette) {
  Bytes file = start_png(size, palette.empty() ? sizeof(Rgba) : 1, palette);
  append_png_chunk(file, "IDAT", {compressed_rows(size, pixels)});
  append_png_chunk(file, "IEND", {});
  return file;
}

}  // namespace edkit::image

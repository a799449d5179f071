#include "edkit/image/png_writer.hpp"

#include <libdeflate.h>

#include <array>
#include <memory>
#include <new>

#include "edkit/image/png_chunks.hpp"

namespace edkit::image {
namespace {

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
  Bytes file = start_png(size, palette.empty() ? sizeof(Rgba) : 1, palette);
  append_png_chunk(file, "IDAT", compressed_rows(size, pixels));
  append_png_chunk(file, "IEND", {});
  return file;
}

}  // namespace edkit::image

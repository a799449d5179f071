#include "edkit/foreign/png_chunks.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <new>

#include "edkit/base/output/seal.hpp"

namespace edkit::foreign {
namespace {

constexpr std::size_t signature_size = 8;
/// A chunk is a length, a type, its data and a checksum.
constexpr std::size_t field_size = 4;
constexpr std::size_t frame_size = 3 * field_size;

void append_be32(Bytes& out, std::size_t value) {
  for (int shift = 24; shift >= 0; shift -= 8)
    out.push_back(static_cast<std::uint8_t>(value >> shift));
}

/// The whole chunk. If there is none, an empty view at the place where one can be added.
ByteView find_chunk(ByteView file, std::string_view type) {
  ByteView rest = is_png(file) ? file.subspan(std::min(signature_size, file.size())) : file.last(0);
  while (rest.size() >= frame_size) {
    std::uint64_t length = 0;
    for (const std::uint8_t byte : rest.first(field_size)) length = (length << 8) | byte;
    const std::string_view name = text_of(rest.subspan(field_size, field_size));
    if (length > rest.size() - frame_size || name == "IEND") break;
    if (name == type) return rest.first(frame_size + length);
    rest = rest.subspan(frame_size + length);
  }
  return rest.first(0);
}

}  // namespace

ByteView png_chunk(ByteView file, std::string_view type) {
  const ByteView chunk = find_chunk(file, type);
  return chunk.empty() ? chunk : chunk.subspan(2 * field_size, chunk.size() - frame_size);
}

Bytes with_png_chunk(ByteView file, std::string_view type, ByteView data) {
  const ByteView old = find_chunk(file, type);
  const auto start = static_cast<std::size_t>(old.data() - file.data());
  Bytes out;
  out.reserve(file.size() + frame_size + data.size());
  append(out, file.first(start));
  append_be32(out, data.size());
  append(out, bytes_of(type));
  append(out, data);
  append_be32(out, libdeflate_crc32(0, &out[start + field_size], field_size + data.size()));
  append(out, file.subspan(start + old.size()));
  return out;
}

Bytes true_color_png(image::Size size, ByteView pixels) {
  using namespace std::string_view_literals;
  constexpr auto empty_png = "\x89PNG\r\n\x1A\n\0\0\0\0IEND\xAE\x42\x60\x82"sv;
  constexpr int level = 2;
  Bytes header;
  append_be32(header, static_cast<std::size_t>(size.width));
  append_be32(header, static_cast<std::size_t>(size.height));
  append(header, bytes_of("\x08\x06\0\0\0"sv));  // 8 bits of RGBA, not interlaced

  const std::size_t row_size = pixels.size() / static_cast<std::size_t>(size.height);
  Bytes rows;
  rows.reserve(pixels.size() + static_cast<std::size_t>(size.height));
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
  return with_png_chunk(with_png_chunk(bytes_of(empty_png), "IHDR", header), "IDAT", packed);
}

}  // namespace edkit::foreign

#include "edkit/image/png_chunks.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <cstdint>

#include "edkit/base/output/seal.hpp"
#include "edkit/image/codecs.hpp"

namespace edkit::image {
namespace {

constexpr std::size_t signature_size = 8;
/// A chunk is a length, a type, its data and a checksum.
constexpr std::size_t field_size = 4;
constexpr std::size_t frame_size = 3 * field_size;

/// The file from one of its chunks on.
struct Chunk {
  ByteView rest;

  static Chunk first(ByteView file) {
    return {is_png(file) ? file.subspan(std::min(signature_size, file.size())) : file.last(0)};
  }

  bool is_end() const { return rest.size() < 2 * field_size || type() == "IEND"; }
  bool is_whole() const { return !is_end() && size() <= rest.size(); }
  std::string_view type() const { return text_of(rest.subspan(field_size, field_size)); }
  Chunk next() const { return {rest.subspan(size())}; }

  /// With its frame.
  std::uint64_t size() const {
    std::uint64_t length = 0;
    for (const std::uint8_t byte : rest.first(field_size)) length = (length << 8) | byte;
    return frame_size + length;
  }
};

/// The whole chunk. If there is none, an empty view at the place where one can be added.
ByteView find_chunk(ByteView file, std::string_view type) {
  Chunk chunk = Chunk::first(file);
  while (chunk.is_whole() && chunk.type() != type) chunk = chunk.next();
  return chunk.rest.first(chunk.is_whole() ? chunk.size() : 0);
}

std::array<std::uint8_t, 4> checksum_of(ByteView type_and_data) {
  return big_endian(libdeflate_crc32(0, type_and_data.data(), type_and_data.size()));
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
  append(out, big_endian(data.size()));
  append(out, bytes_of(type));
  append(out, data);
  append(out, checksum_of(ByteView{out}.subspan(start + field_size)));
  append(out, file.subspan(start + old.size()));
  return out;
}

void check_png_chunks(ByteView file, const Location& where) {
  for (Chunk chunk = Chunk::first(file); !chunk.is_end(); chunk = chunk.next()) {
    const std::string_view type = chunk.type();
    const bool is_checked = type == "IDAT" || type == "PLTE" || type == "IHDR";
    if (is_checked && !chunk.is_whole()) throw codecs::damaged(where, "PNG", codecs::cut_short);
    if (!chunk.is_whole()) return;
    const ByteView bytes = chunk.rest.first(chunk.size());
    if (is_checked &&
        !std::ranges::equal(checksum_of(bytes.subspan(field_size, bytes.size() - (2 * field_size))),
                            bytes.last(field_size))) {
      throw codecs::damaged(where, "PNG", fmt::format("{}: CRC error", type));
    }
  }
}

std::array<std::uint8_t, 4> big_endian(std::size_t value) {
  const auto byte = [&](int shift) { return static_cast<std::uint8_t>(value >> shift); };
  return {byte(24), byte(16), byte(8), byte(0)};
}

PngPalette png_palette(std::span<const Rgba> palette) {
  PngPalette chunks;
  for (const Rgba color : palette) {
    append(chunks.colors, std::array{color.r, color.g, color.b});
    chunks.alphas.push_back(color.a);
  }
  while (!chunks.alphas.empty() && chunks.alphas.back() == 255) chunks.alphas.pop_back();
  return chunks;
}

}  // namespace edkit::image

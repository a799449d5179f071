#include "edkit/image/png_chunks.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <cstdint>

#include "edkit/base/checksum.hpp"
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
  append_png_chunk(out, type, data);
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

void append_png_chunk(Bytes& file, std::string_view type, ByteView data) {
  append(file, big_endian(data.size()));
  append(file, bytes_of(type));
  append(file, data);
  append(file, checksum_of(ByteView{file}.last(type.size() + data.size())));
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
  append_png_chunk(file, "IHDR", header);
  if (!colors.empty()) append_png_chunk(file, "PLTE", colors);
  if (!alphas.empty()) append_png_chunk(file, "tRNS", alphas);
  return file;
}

}  // namespace edkit::image

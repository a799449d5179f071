#include "edkit/image/png_writer.hpp"

#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <utility>

namespace edkit::image {

PngFormat PngFormat::of(std::size_t pixel_size) {
  if (pixel_size == 1) return {.color_type = indexed};
  if (pixel_size == 3) return {.color_type = color};
  return {.color_type = color | alpha};
}

PngWriter::PngWriter(Size size, PngFormat format, std::span<const Rgba> palette, Output& output)
    : output_(&output), pending_{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'} {
  const std::array<std::uint8_t, 5> settings{format.bit_depth, format.color_type};
  write_chunk("IHDR",
              {big_endian(to_size(size.width)), big_endian(to_size(size.height)), settings});
  Bytes colors;
  Bytes alphas;
  for (const Rgba color : palette) {
    append(colors, std::array{color.r, color.g, color.b});
    alphas.push_back(color.a);
  }
  while (!alphas.empty() && alphas.back() == 255) alphas.pop_back();
  if (!colors.empty()) write_chunk("PLTE", {colors});
  if (!alphas.empty()) write_chunk("tRNS", {alphas});
}

void PngWriter::start_animation(std::size_t frames, bool loops) {
  write_chunk("acTL", {big_endian(frames), big_endian(loops ? 0 : 1)});
}

void PngWriter::start_frame(Rect window, std::uint64_t milliseconds, bool blends) {
  // The delay is a fraction of a second whose parts have 16 bits each.
  constexpr std::uint64_t most = 0xFFFF;
  std::uint64_t unit = 1;
  while (milliseconds / unit > most && unit < 1000) unit *= 10;
  const std::uint64_t delay = (std::min(milliseconds / unit, most) << 16) | (1000 / unit);
  const std::array<std::uint8_t, 2> keep_and_blend{0, static_cast<std::uint8_t>(blends)};
  write_chunk("fcTL", {big_endian(sequence_++), big_endian(to_size(window.width)),
                       big_endian(to_size(window.height)), big_endian(to_size(window.x)),
                       big_endian(to_size(window.y)), big_endian(delay), keep_and_blend});
  is_first_band_ = true;
  checksum_ = 1;
}

void PngWriter::write(const Band& band) {
  constexpr std::array<std::uint8_t, 2> zlib_header{0x78, 0x9C};  // DEFLATE with 32 KiB
  checksum_ = static_cast<std::uint32_t>(
      adler32_combine(checksum_, band.checksum, static_cast<z_off_t>(band.raw_size)));
  const auto zlib_trailer = big_endian(checksum_);
  const ByteView header = is_first_band_ ? zlib_header : ByteView{};
  const ByteView trailer = band.is_last ? zlib_trailer : ByteView{};
  if (sequence_ <= 1) {
    write_chunk("IDAT", {header, band.blocks, trailer});
  } else {
    write_chunk("fdAT", {big_endian(sequence_++), header, band.blocks, trailer});
  }
  is_first_band_ = false;
}

void PngWriter::finish() {
  write_chunk("IEND", {});
  output_->write(pending_);
}

void PngWriter::write_chunk(std::string_view type, std::initializer_list<ByteView> parts) {
  std::size_t size = 0;
  for (const ByteView part : parts) size += part.size();
  constexpr std::size_t length_type_and_checksum = 12;
  size_ += size + length_type_and_checksum;
  append(pending_, big_endian(size));
  append(pending_, bytes_of(type));
  std::uint32_t checksum = libdeflate_crc32(0, type.data(), type.size());
  for (const ByteView part : parts) {
    if (part.empty()) continue;
    checksum = libdeflate_crc32(checksum, part.data(), part.size());
    constexpr std::size_t worth_a_write = 16384;
    if (pending_.size() + part.size() < worth_a_write) {
      append(pending_, part);
    } else {
      output_->write(std::exchange(pending_, {}));
      output_->write(part);
    }
  }
  append(pending_, big_endian(checksum));
}

}  // namespace edkit::image

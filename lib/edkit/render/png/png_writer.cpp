#include "edkit/render/png/png_writer.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>

#include "edkit/image/png_writer.hpp"

namespace edkit::render {

PngWriter::PngWriter(Size size, const PixelFormat& format, Output& output)
    : output_(&output), pending_(image::start_png(size, format.pixel_size(), format.palette())) {}

void PngWriter::start_animation(std::size_t frames, bool loops) {
  write_chunk("acTL", {big_endian(frames), big_endian(loops ? 0 : 1)});
}

void PngWriter::start_frame(Rect window, std::uint64_t milliseconds) {
  // The delay is a fraction of a second whose parts have 16 bits each.
  constexpr std::uint64_t most = 0xFFFF;
  std::uint64_t unit = 1;
  while (milliseconds / unit > most && unit < 1000) unit *= 10;
  const std::uint64_t delay = (std::min(milliseconds / unit, most) << 16) | (1000 / unit);
  constexpr std::array<std::uint8_t, 2> keep_and_replace{0, 0};
  write_chunk("fcTL", {big_endian(sequence_++), big_endian(to_size(window.width)),
                       big_endian(to_size(window.height)), big_endian(to_size(window.x)),
                       big_endian(to_size(window.y)), big_endian(delay), keep_and_replace});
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
  constexpr std::size_t worth_a_write = 16384;
  image::append_png_chunk(pending_, type, parts);
  if (pending_.size() < worth_a_write) return;
  output_->write(pending_);
  pending_.clear();
}

}  // namespace edkit::render

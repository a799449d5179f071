#include "edkit/render/png/band_encoder.hpp"

#include <libdeflate.h>

#include <algorithm>

namespace edkit::render {
namespace {

/// A block ends with the scanline that gives it this many.
constexpr std::size_t block_tokens = 64 << 10;

}  // namespace

BandEncoder::BandEncoder(const Picture& picture, CellReader& reader, const PixelFormat& format,
                         bool ends_image)
    : height_(picture.size().height),
      ends_image_(ends_image),
      scanlines_(picture, reader, format),
      matcher_(scanlines_.size(), picture.zoom().width > 1),
      tokens_(block_tokens + scanlines_.size() + TokenWriter::slack) {}

Band BandEncoder::encode(RowRange rows, Strategy strategy, Buffer<std::uint8_t>& storage) {
  Band band{.raw_size = scanlines_.size() * to_size(rows.bottom - rows.top),
            .is_last = ends_image_ && rows.bottom == height_};
  const std::size_t most_blocks = (band.raw_size / block_tokens) + 2;
  storage.reserve((2 * band.raw_size) + (most_blocks * block_header_bound));
  BitWriter stream{storage.data()};
  TokenWriter tokens{tokens_.data()};
  scanlines_.start(rows, strategy.filter);
  matcher_.restart(strategy.search_step);
  for (int y = rows.top; y < rows.bottom; ++y) {
    std::uint8_t* const scanline = matcher_.next_scanline();
    matcher_.match(scanlines_.write_next(scanline), tokens);
    band.checksum = libdeflate_adler32(band.checksum, scanline, scanlines_.size());
    const bool is_end = y + 1 == rows.bottom;
    if (is_end || tokens.next >= tokens_.data() + block_tokens) {
      write_block({tokens_.data(), tokens.next}, is_end && band.is_last, stream);
      tokens.next = tokens_.data();
    }
  }
  if (!band.is_last) write_empty_block(stream);
  stream.align();
  band.blocks = {storage.data(), stream.end()};
  return band;
}

Band BandEncoder::encode_small(RowRange rows, Strategy strategy, Buffer<std::uint8_t>& storage) {
  Band band = encode(rows, strategy, storage);
  raw_.reserve(band.raw_size);
  scanlines_.start(rows, strategy.filter);
  for (std::size_t done = 0; done < band.raw_size; done += scanlines_.size()) {
    scanlines_.write_next(raw_.data() + done);
  }
  // libdeflate's slowest search is quick enough only for a tiny picture.
  constexpr std::size_t tiny = 100'000;
  if (!compressor_) compressor_.emplace(scanlines_.size() * to_size(height_) <= tiny ? 10 : 7);
  ByteView blocks = compressor_->compress({raw_.data(), band.raw_size});
  if (!band.is_last && blocks.size() < band.blocks.size()) blocks = compressor_->leave_open();
  if (blocks.size() < band.blocks.size()) {
    band.blocks = {storage.data(), std::ranges::copy(blocks, storage.data()).out};
  }
  return band;
}

double BandEncoder::estimate(RowRange rows, int skipped, Strategy strategy) {
  scanlines_.start(rows, strategy.filter);
  matcher_.restart(strategy.search_step);
  TokenWriter tokens{tokens_.data()};
  double bits = 0;
  for (int y = rows.top; y < rows.bottom; ++y) {
    matcher_.match(scanlines_.write_next(matcher_.next_scanline()), tokens);
    if (y < rows.top + skipped) {
      tokens.next = tokens_.data();
    } else if (y + 1 == rows.bottom || tokens.next >= tokens_.data() + block_tokens) {
      bits += estimate_bits({tokens_.data(), tokens.next});
      tokens.next = tokens_.data();
    }
  }
  return bits;
}

}  // namespace edkit::render

#include "edkit/render/png/compressor.hpp"

#include <libdeflate.h>

#define ZLIB_CONST
#include <zlib.h>

#include <new>

#include "edkit/render/png/bit_writer.hpp"
#include "edkit/render/png/deflate.hpp"

namespace edkit::render {
namespace {

/// In bits from the start of a stream.
struct LastBlock {
  std::size_t start = 0;
  std::size_t end = 0;
};

/// Blocks have no length field, so only inflating finds their edges.
LastBlock find_last_block(ByteView stream) {
  // What `inflate` leaves in `data_type`.
  constexpr int unused_bits = 63;
  constexpr int in_last_block = 64;
  constexpr int at_block_edge = 128;

  Bytes discarded(std::size_t{1} << 18);
  z_stream inflater{.next_in = stream.data(), .avail_in = static_cast<uInt>(stream.size())};
  if (inflateInit2(&inflater, -MAX_WBITS) != Z_OK) throw std::bad_alloc{};
  const std::unique_ptr<z_stream, int (*)(z_stream*)> cleanup{&inflater, inflateEnd};
  LastBlock block;
  while (block.end == 0) {
    inflater.next_out = discarded.data();
    inflater.avail_out = static_cast<uInt>(discarded.size());
    // The stream is sound, so only its window can fail.
    if (inflate(&inflater, Z_BLOCK) != Z_OK) throw std::bad_alloc{};
    if ((inflater.data_type & at_block_edge) == 0) continue;
    const std::size_t edge =
        (8 * inflater.total_in) - static_cast<std::size_t>(inflater.data_type & unused_bits);
    ((inflater.data_type & in_last_block) != 0 ? block.end : block.start) = edge;
  }
  return block;
}

}  // namespace

Compressor::Compressor(int level)
    : state_(libdeflate_alloc_compressor(level), libdeflate_free_compressor) {
  if (!state_) throw std::bad_alloc{};
}

ByteView Compressor::compress(ByteView bytes) {
  const std::size_t room = libdeflate_deflate_compress_bound(state_.get(), bytes.size());
  buffer_.reserve(room + (2 * BitWriter::slack));
  stream_ = {buffer_.data(), libdeflate_deflate_compress(state_.get(), bytes.data(), bytes.size(),
                                                         buffer_.data(), room)};
  return stream_;
}

ByteView Compressor::leave_open() {
  const LastBlock last = find_last_block(stream_);
  const unsigned final_flag = 1U << (last.start % 8);
  buffer_.data()[last.start / 8] &= static_cast<std::uint8_t>(~final_flag);
  BitWriter writer{buffer_.data(), last.end};
  write_empty_block(writer);
  return {buffer_.data(), writer.end()};
}

}  // namespace edkit::render

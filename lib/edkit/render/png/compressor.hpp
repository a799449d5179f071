#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "edkit/base/bytes.hpp"
#include "edkit/render/png/buffer.hpp"

struct libdeflate_compressor;

namespace edkit::render {

/// libdeflate, which compresses whole buffers only, made to yield pieces of one stream.
class Compressor {
 public:
  /// From 1, the fastest, to 12.
  explicit Compressor(int level);

  /// A whole DEFLATE stream. It lasts until the next call.
  ByteView compress(ByteView bytes);
  /// Turns the last stream into blocks that end on a whole byte and that others may follow.
  ByteView leave_open();

 private:
  std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> state_;
  Buffer<std::uint8_t> buffer_;
  ByteView stream_;
};

}  // namespace edkit::render

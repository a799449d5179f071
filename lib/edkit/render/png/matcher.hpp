#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "edkit/render/png/buffer.hpp"
#include "edkit/render/png/deflate.hpp"

namespace edkit::render {

/// Bytes of a scanline that are known to equal the bytes `distance` earlier.
struct Repeat {
  std::size_t start;
  std::size_t end;
  std::size_t distance;
};

/// Turns scanlines into literals and matches. The repeats that the map shows are taken on trust.
/// Between repeats, a match is sought only where a pixel begins, by a hash of the next few pixels.
class Matcher {
 public:
  /// Where pixels are enlarged, twice as many pixels are hashed to tell places apart.
  Matcher(std::size_t scanline_size, bool is_enlarged);

  /// Forgets the scanlines so far, so that no match refers to them. From now on the search runs
  /// every `step` bytes, which is 1, 3 or 4; or with 0, not at all.
  void restart(std::size_t step);
  /// Where to put the next scanline.
  std::uint8_t* next_scanline();
  /// Codes the scanline at `next_scanline()`. The repeats are in order, and do not overlap.
  void match(std::span<const Repeat> repeats, TokenWriter& tokens);

 private:
  std::uint8_t* window() const;

  std::size_t scanline_size_;
  bool is_enlarged_;
  std::size_t step_ = 0;
  /// The scanlines that a match can reach, and room for more.
  Buffer<std::uint8_t> storage_;
  std::size_t used_ = 0;
  /// The bytes that have left the window.
  std::size_t dropped_ = 0;
  /// For each hash, the last two places that had that hash.
  std::vector<std::uint64_t> buckets_;
};

}  // namespace edkit::render

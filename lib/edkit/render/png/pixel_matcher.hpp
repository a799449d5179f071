#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "edkit/base/bytes.hpp"
#include "edkit/render/png/bit_writer.hpp"

namespace edkit::render {

/// Compresses scanlines of tiles that lie on no grid. Such a picture still repeats in long runs of
/// whole pixels, so this looks for a match only where a pixel begins, and takes no short one. That
/// is several times as fast as a general compressor, and about as small.
class PixelMatcher {
 public:
  PixelMatcher(std::size_t width, std::size_t pixel_size)
      : scanline_size_(1 + (width * pixel_size)), pixel_size_(pixel_size) {}

  /// Blocks that end on a whole byte. They last until the next call.
  ByteView compress(ByteView scanlines, bool is_final);

 private:
  /// An offset in the scanlines.
  using Place = std::uint32_t;
  static constexpr std::size_t places_per_hash = 4;

  /// The bytes before it, back to the last match, are literals.
  struct Match {
    std::uint32_t start = 0;
    std::uint32_t length = 0;
    std::uint32_t distance = 0;
  };

  std::array<Place, places_per_hash> remember(std::uint64_t word, std::size_t at);
  Match longest_match_at(ByteView scanlines, std::size_t at);
  static void extend_back(ByteView scanlines, std::size_t limit, Match& match);
  /// `covered` is where the last match ended, before and after.
  std::size_t match_line(ByteView scanlines, std::size_t line, std::size_t covered);
  /// Goes on from `start` for about a block, and returns where it stopped.
  std::size_t find_matches(ByteView scanlines, std::size_t start);
  template <class Sink>
  void replay(ByteView scanlines, std::size_t start, std::size_t end, Sink& sink) const;
  void write_block(ByteView scanlines, std::size_t start, std::size_t end, BitWriter& stream) const;

  std::size_t scanline_size_;
  std::size_t pixel_size_;
  unsigned hash_bits_ = 0;
  /// The latest first.
  std::vector<std::array<Place, places_per_hash>> places_;
  std::vector<Match> matches_;
  BitBuffer blocks_;
};

}  // namespace edkit::render

#include "edkit/render/png/pixel_matcher.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "edkit/image/geometry.hpp"
#include "edkit/render/png/deflate_code.hpp"

namespace edkit::render {
namespace {

/// What is hashed, and so the shortest match.
constexpr std::size_t word_size = sizeof(std::uint64_t);
/// A shorter match is dropped if the next pixel begins a better one.
constexpr std::size_t long_enough = 32;
/// In a match of more pixels than this, only one in `sparse_step` is remembered.
constexpr std::size_t long_match = 24;
constexpr std::size_t sparse_step = 7;
/// Each block has Huffman codes of its own.
constexpr std::size_t block_size = std::size_t{1} << 19;

std::uint64_t load_word(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// How many bytes from `at` equal those `distance` before them. It may miss the last few.
std::size_t repeated_bytes(ByteView bytes, std::size_t at, std::size_t distance) {
  std::size_t end = at;
  for (; end + word_size <= bytes.size(); end += word_size) {
    const std::uint64_t difference = load_word(&bytes[end]) ^ load_word(&bytes[end - distance]);
    if (difference != 0) {
      return end - at + (static_cast<std::size_t>(std::countr_zero(difference)) / 8);
    }
  }
  return end - at;
}

}  // namespace

inline std::array<PixelMatcher::Place, PixelMatcher::places_per_hash> PixelMatcher::remember(
    std::uint64_t word, std::size_t at) {
  auto& places = places_[(word * 0x9E3779B97F4A7C15) >> (64 - hash_bits_)];
  const auto earlier = places;
  places[0] = static_cast<Place>(at);
  for (std::size_t i = 1; i < places_per_hash; ++i) places[i] = earlier[i - 1];
  return earlier;
}

inline PixelMatcher::Match PixelMatcher::longest_match_at(ByteView scanlines, std::size_t at) {
  Match best{static_cast<std::uint32_t>(at)};
  const std::uint64_t word = load_word(&scanlines[at]);
#pragma GCC unroll 4
  for (const Place place : remember(word, at)) {
    // Most candidates fail, for either reason, and one branch for both is easy to predict.
    const std::size_t distance = at - place;
    const std::uint64_t out_of_reach = (distance - 1) / window_size;
    if (((load_word(&scanlines[place]) ^ word) | out_of_reach) != 0) continue;
    const std::size_t length = repeated_bytes(scanlines, at, distance);
    if (length > best.length) {
      best.length = static_cast<std::uint32_t>(length);
      best.distance = static_cast<std::uint32_t>(distance);
    }
  }
  return best;
}

/// Takes in the bytes before a match that repeat too, back to `limit`.
inline void PixelMatcher::extend_back(ByteView scanlines, std::size_t limit, Match& match) {
  limit = std::max<std::size_t>(limit, match.distance);
  while (match.start > limit &&
         scanlines[match.start - 1] == scanlines[match.start - 1 - match.distance]) {
    --match.start;
    ++match.length;
  }
}

std::size_t PixelMatcher::match_line(ByteView scanlines, std::size_t line, std::size_t covered) {
  const std::size_t first_pixel = line + 1;
  const std::size_t end = std::min(line + scanline_size_, scanlines.size() - word_size);
  const auto first_uncovered_pixel = [&] {
    const std::size_t done = std::max(covered, first_pixel) - first_pixel;
    return first_pixel + (image::ceil_div(done, pixel_size_) * pixel_size_);
  };
  for (std::size_t at = first_uncovered_pixel(); at < end;) {
    Match match = longest_match_at(scanlines, at);
    at += pixel_size_;
    if (match.length < word_size) continue;
    if (match.length < long_enough && at < end) {
      const Match later = longest_match_at(scanlines, at);
      at += pixel_size_;
      if (later.length > match.length + pixel_size_) match = later;
    }
    extend_back(scanlines, covered, match);
    matches_.push_back(match);
    covered = match.start + match.length;
    // A run of one pixel would only fill its slot with copies of one candidate. Of another long
    // match a few places are enough, since `extend_back` finds what lies between them.
    if (match.distance > pixel_size_) {
      const std::size_t step =
          (match.length > long_match * pixel_size_ ? sparse_step : 1) * pixel_size_;
      for (; at < std::min(covered, end); at += step) remember(load_word(&scanlines[at]), at);
    }
    at = first_uncovered_pixel();
  }
  return covered;
}

std::size_t PixelMatcher::find_matches(ByteView scanlines, std::size_t start) {
  matches_.clear();
  if (scanlines.size() < word_size) return scanlines.size();
  std::size_t covered = start;
  std::size_t line = start / scanline_size_ * scanline_size_;
  for (; line < std::min(start + block_size, scanlines.size()); line += scanline_size_) {
    covered = match_line(scanlines, line, covered);
  }
  return std::max(line, covered);
}

template <class Sink>
void PixelMatcher::replay(ByteView scanlines, std::size_t start, std::size_t end,
                          Sink& sink) const {
  std::size_t at = start;
  const auto spell_to = [&](std::size_t stop) {
    for (; at + 4 <= stop; at += 4) sink.four_literals(&scanlines[at]);
    for (; at < stop; ++at) sink.literal(scanlines[at]);
  };
  for (const Match& match : matches_) {
    spell_to(match.start);
    sink.match(match.length, match.distance);
    at += match.length;
  }
  spell_to(end);
}

void PixelMatcher::write_block(ByteView scanlines, std::size_t start, std::size_t end,
                               BitWriter& stream) const {
  SymbolCounts counts;
  replay(scanlines, start, end, counts);
  const DeflateCode code{counts};
  SymbolWriter writer{&code, stream};
  code.begin_block(writer.bits);
  replay(scanlines, start, end, writer);
  code.end_block(writer.bits);
  stream = writer.bits;
}

ByteView PixelMatcher::compress(ByteView scanlines, bool is_final) {
  const std::size_t headers = (scanlines.size() / block_size) + 2;
  blocks_.reserve(coded_size_bound(scanlines.size()) + (headers * DeflateCode::header_size_bound));
  // Clearing a full table would be most of the work on a small sample.
  hash_bits_ = static_cast<unsigned>(
      std::bit_width(std::clamp<std::size_t>(scanlines.size() / 16, 256, 8191)));
  places_.assign(std::size_t{1} << hash_bits_, {});

  BitWriter stream{blocks_.data()};
  for (std::size_t start = 0; start < scanlines.size();) {
    const std::size_t end = find_matches(scanlines, start);
    write_block(scanlines, start, end, stream);
    start = end;
  }
  write_empty_block(stream, is_final);
  return {blocks_.data(), stream.end()};
}

}  // namespace edkit::render

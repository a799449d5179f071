#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "edkit/render/png/bit_writer.hpp"

/// DEFLATE's symbols and their Huffman codes, as RFC 1951 defines them.
namespace edkit::render {

constexpr std::size_t shortest_match = 3;
constexpr std::size_t longest_match = 258;
constexpr std::size_t window_size = 32768;
/// The longest match in two bits.
constexpr std::size_t best_ratio = longest_match * 4;

/// One less than the format allows, so that four literals fit in one `Bits`.
constexpr unsigned longest_code = 14;
/// The most that `size` bytes can take, as literals or in matches.
constexpr std::size_t coded_size_bound(std::size_t size) {
  return 2 * size;
}

/// Calls `use` with lengths of matches that add up to `length`, which is at least the shortest.
template <class Use>
void split_match(std::size_t length, Use use) {
  while (length > longest_match) {
    const std::size_t piece = std::min(longest_match, length - shortest_match);
    use(piece);
    length -= piece;
  }
  use(length);
}

/// A symbol that stands for a range of numbers, and the bits that pick one.
struct RangeSymbol {
  unsigned symbol;
  Bits extra;
};

constexpr RangeSymbol distance_symbol(std::size_t distance) {
  const auto rest = static_cast<unsigned>(distance - 1);
  const auto extra = static_cast<unsigned>(std::bit_width(rest >> 2));
  return {(2 * extra) + (rest >> extra), {rest & ((1U << extra) - 1), extra}};
}

/// How often each symbol is expected.
class SymbolCounts {
 public:
  /// What follows counts this many times.
  void set_weight(std::uint64_t weight) { weight_ = weight; }
  SymbolCounts& operator+=(const SymbolCounts& other);

  void literal(std::uint8_t byte) { literals_[byte] += weight_; }
  void four_literals(const std::uint8_t* bytes) {
    for (std::size_t i = 0; i < 4; ++i) literal(bytes[i]);
  }
  void match(std::size_t length, std::size_t distance);

 private:
  friend class DeflateCode;

  std::uint64_t weight_ = 1;
  std::array<std::uint64_t, 286> literals_{};
  std::array<std::uint64_t, 30> distances_{};
};

/// One pair of Huffman codes for a whole picture. Each symbol has a code, counted or not.
class DeflateCode {
 public:
  static constexpr std::size_t header_size_bound = 512;

  explicit DeflateCode(const SymbolCounts& counts);

  Bits literal(std::uint8_t byte) const { return literals_[byte]; }
  /// Of one match. The length 0 has no bits.
  Bits length(std::size_t length) const { return lengths_[length]; }
  Bits distance(std::size_t distance) const {
    const RangeSymbol range = distance_symbol(distance);
    return distances_[range.symbol].then(range.extra);
  }

  /// In bits, without those that follow a length or a distance, which no code changes.
  std::uint64_t cost(const SymbolCounts& counts) const;
  std::size_t header_bits() const { return header_bits_; }

  void begin_block(BitWriter& writer) const { writer.append(header_.data(), header_bits_); }
  void end_block(BitWriter& writer) const { writer.put(literals_[256]); }

 private:
  void make_header();

  std::array<Bits, 286> literals_;
  std::array<Bits, longest_match + 1> lengths_;
  std::array<Bits, 30> distances_;
  BitBuffer header_{header_size_bound};
  std::size_t header_bits_ = 0;
};

/// Writes symbols as `SymbolCounts` counts them, so that one routine can feed either.
struct SymbolWriter {
  const DeflateCode* code;
  BitWriter bits;

  void literal(std::uint8_t byte) { bits.put(code->literal(byte)); }
  void four_literals(const std::uint8_t* bytes) {
    const Bits first = code->literal(bytes[0]).then(code->literal(bytes[1]));
    bits.put(first.then(code->literal(bytes[2]).then(code->literal(bytes[3]))));
  }
  void match(std::size_t length, std::size_t distance) {
    const Bits back = code->distance(distance);
    split_match(length, [&](std::size_t piece) { bits.put(code->length(piece).then(back)); });
  }
};

/// A block with nothing in it, which brings a stream to a whole byte.
void write_empty_block(BitWriter& writer, bool is_final);

}  // namespace edkit::render

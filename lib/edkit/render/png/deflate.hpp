#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

/// Writes literals and matches as the DEFLATE blocks of RFC 1951.
namespace edkit::render {

static_assert(std::endian::native == std::endian::little, "bits are stored a word at a time");

/// Up to 56 bits, the first in the lowest place.
struct Bits {
  std::uint64_t value = 0;
  unsigned count = 0;

  constexpr Bits then(Bits next) const {
    return {value | (next.value << count), count + next.count};
  }
};

/// Writes bits in DEFLATE's order. For speed the writer checks nothing and never branches on the
/// data. Storing whole words spoils up to `slack` bytes past the end.
class BitWriter {
 public:
  static constexpr std::size_t slack = 8;

  /// Goes on after the first `kept_bits` of the memory.
  explicit BitWriter(std::uint8_t* start, std::size_t kept_bits = 0)
      : next_(start + (kept_bits / 8)), count_(kept_bits % 8) {
    if (count_ > 0) pending_ = *next_ & ((1U << count_) - 1);
  }

  void put(Bits bits) {
    add(bits);
    flush();
  }

  /// At most 56 bits may be added before the next flush.
  void add(Bits bits) {
    pending_ |= bits.value << count_;
    count_ = static_cast<std::uint8_t>(count_ + bits.count);
  }

  void flush() {
    std::memcpy(next_, &pending_, sizeof pending_);
    next_ += count_ / 8;
    pending_ >>= count_ & ~7U;
    count_ %= 8;
  }

  /// Fills the last byte with zeros.
  void align() { put({0, (8U - count_) % 8}); }

  /// Past the last whole byte.
  std::uint8_t* end() const { return next_; }

 private:
  std::uint8_t* next_;
  std::uint64_t pending_ = 0;
  std::uint8_t count_;
};

constexpr std::size_t shortest_match = 3;
constexpr std::size_t longest_match = 258;
constexpr std::size_t window_size = 32768;

/// A literal is one token. A match is three: its length, the symbol of its distance with the lowest
/// extra bits, and the other extra bits. Each token is then one entry of a small table, and is
/// written without a branch.
using Token = std::uint16_t;

/// Where each kind of token begins.
constexpr unsigned length_tokens = 256;
constexpr unsigned distance_tokens = 512;
/// The extra bits of these tokens have a 1 above them, which tells how many they are.
constexpr unsigned high_bit_tokens = 1024;
constexpr unsigned token_count = 2048;
/// How many extra bits go with a distance's symbol.
constexpr unsigned low_bits = 4;

/// Appends tokens to memory that has room for one for each byte, and `slack` more.
struct TokenWriter {
  /// `literals` also reads this many bytes past its input.
  static constexpr std::size_t slack = 16;

  Token* next;

  void literals(const std::uint8_t* bytes, std::size_t count) {
    using Narrow = std::uint8_t __attribute__((vector_size(slack)));
    using Wide = Token __attribute__((vector_size(slack * sizeof(Token))));
    std::size_t done = 0;
    do {
      Narrow narrow;
      std::memcpy(&narrow, bytes + done, sizeof narrow);
      const Wide wide = __builtin_convertvector(narrow, Wide);
      std::memcpy(next + done, &wide, sizeof wide);
      done += slack;
    } while (done < count);
    next += count;
  }

  void match(std::size_t length, std::size_t distance) {
    const auto rest = static_cast<unsigned>(distance - 1);
    const auto extra = static_cast<unsigned>(std::bit_width(rest | 3U)) - 2;
    const unsigned symbol = (2 * extra) + (rest >> extra);
    const unsigned marked = (1U << extra) | (rest & ((1U << extra) - 1));
    next[0] = static_cast<Token>(length_tokens + length - shortest_match);
    next[1] =
        static_cast<Token>(distance_tokens + (symbol << low_bits) + (rest % (1U << low_bits)));
    next[2] = static_cast<Token>(high_bit_tokens + (marked >> low_bits));
    next += 3;
  }
};

/// Fills `codes` with a canonical Huffman code of at most `longest` bits, as RFC 1951 has it. A
/// symbol with a count of 0 gets no bits, unless fewer than two symbols would be left.
void make_huffman_codes(std::span<const std::uint32_t> counts, unsigned longest,
                        std::span<Bits> codes);

/// A block takes at most this many bytes, and two more for each token.
constexpr std::size_t block_header_bound = 512;

/// Writes a block with Huffman codes of its own.
void write_block(std::span<const Token> tokens, bool is_final, BitWriter& stream);

/// About how many bits a block would take, without its header.
double estimate_bits(std::span<const Token> tokens);

/// A block with nothing in it, which brings a stream to a whole byte.
void write_empty_block(BitWriter& stream);

}  // namespace edkit::render

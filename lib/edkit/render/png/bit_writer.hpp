#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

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

}  // namespace edkit::render

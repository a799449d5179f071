#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>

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

/// Writes bits in DEFLATE's order. For speed it checks nothing and never branches on the data: it
/// stores whole words, and so spoils up to `slack` bytes past its end.
class BitWriter {
 public:
  static constexpr std::size_t slack = 64;

  /// Goes on after the first `kept_bits` that are there.
  explicit BitWriter(std::uint8_t* start, std::size_t kept_bits = 0)
      : next_(start + (kept_bits / 8)), count_(kept_bits % 8) {
    if (count_ > 0) pending_ = *next_ & ((1U << count_) - 1);
  }

  void put(Bits bits) {
    pending_ |= bits.value << count_;
    count_ += bits.count;
    std::memcpy(next_, &pending_, sizeof pending_);
    next_ += count_ / 8;
    pending_ >>= count_ & ~7U;
    count_ %= 8;
  }

  /// Appends bits that another writer made. It reads one byte before them and `slack` after.
  void append(const std::uint8_t* source, std::size_t count) {
    using Words = std::uint64_t __attribute__((vector_size(32)));
    const std::size_t total = count_ + count;
    std::size_t done = 0;
    do {
      // Each word takes its lowest bits from the word that begins one byte earlier.
      Words words;
      Words earlier;
      std::memcpy(&words, source + done, sizeof words);
      std::memcpy(&earlier, source + done - 1, sizeof earlier);
      words = (words << count_) | (earlier >> (8 - count_));
      std::memcpy(next_ + done, &words, sizeof words);
      done += sizeof words;
    } while (done <= total / 8);
    *next_ = static_cast<std::uint8_t>(pending_ | (std::uint64_t{*source} << count_));
    next_ += total / 8;
    count_ = total % 8;
    pending_ = *next_ & ((1U << count_) - 1);
  }

  /// Fills the last byte with zeros.
  void align() { put({0, (8 - count_) % 8}); }

  /// Past the last whole byte.
  std::uint8_t* end() const { return next_; }
  std::size_t bits_since(const std::uint8_t* start) const {
    return (8 * static_cast<std::size_t>(next_ - start)) + count_;
  }

 private:
  std::uint8_t* next_;
  std::uint64_t pending_ = 0;
  unsigned count_;
};

/// Room for a `BitWriter` to write to and to append from. It is not cleared, so room for the worst
/// case costs nothing until it is used.
class BitBuffer {
 public:
  BitBuffer() = default;
  explicit BitBuffer(std::size_t bytes) { reserve(bytes); }

  /// Loses the contents.
  void reserve(std::size_t bytes) {
    if (storage_ && bytes <= room_) return;
    storage_ = std::make_unique_for_overwrite<Storage>(1 + bytes + BitWriter::slack);
    room_ = bytes;
  }

  std::uint8_t* data() const { return storage_.get() + 1; }

 private:
  using Storage = std::uint8_t[];  // NOLINT(modernize-avoid-c-arrays): a vector would clear it

  std::unique_ptr<Storage> storage_;
  std::size_t room_ = 0;
};

}  // namespace edkit::render

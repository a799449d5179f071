#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>

namespace edkit {

/// States a field's position once, for whatever encodes, decodes or checks it.
template <unsigned Low, unsigned Width, std::unsigned_integral Word = std::uint16_t>
struct BitField {
  static_assert(Width > 0 && Width < 32 && Low + Width <= std::numeric_limits<Word>::digits);

  static constexpr unsigned max = (1U << Width) - 1;
  static constexpr auto mask = static_cast<Word>(Word{max} << Low);

  static constexpr unsigned get(Word word) { return static_cast<unsigned>(word >> Low) & max; }

  /// Empty when `value` does not fit: the caller knows which span to blame.
  static constexpr std::optional<Word> with(Word word, unsigned value) {
    if (value > max) return std::nullopt;
    return static_cast<Word>((word & ~mask) | (static_cast<Word>(value) << Low));
  }
};

}  // namespace edkit

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace edkit::scene {

/// The engine's fraction: a signed 32-bit integer with 16 bits after the point.
struct Fixed {
  static constexpr int fraction_bits = 16;
  static constexpr std::int32_t unit = 1 << fraction_bits;

  std::int32_t raw = 0;

  /// Wraps outside -32768 to 32767, as the engine does.
  static constexpr Fixed whole(std::int32_t value) { return {value << fraction_bits}; }
  // Each is empty when the value is out of range.
  /// Ties go away from zero.
  static std::optional<Fixed> nearest(double value);
  static std::optional<Fixed> truncated(double value);
  /// The nearest value to a decimal such as `-12.5`.
  static std::optional<Fixed> parse(std::string_view decimal);

  constexpr std::int32_t floor() const { return raw >> fraction_bits; }
  constexpr bool is_whole() const { return raw % unit == 0; }
  /// Exact.
  constexpr double value() const { return static_cast<double>(raw) / unit; }
  /// The shortest decimal that `parse` reads back as this value.
  std::string decimal() const;
  /// The words that compute this value: `A p`, or `A B p/` with the smallest B.
  std::string words() const;
  /// A float that is this value when it is truncated, such as `0.25e`.
  std::string float_word() const;

  bool operator==(const Fixed&) const = default;
};

struct FixedPair {
  Fixed x;
  Fixed y;

  bool operator==(const FixedPair&) const = default;
};

constexpr FixedPair unit_pair{Fixed::whole(1), Fixed::whole(1)};

}  // namespace edkit::scene

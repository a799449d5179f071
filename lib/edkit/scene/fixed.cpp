#include "edkit/scene/fixed.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>

#include "edkit/base/text.hpp"
#include "edkit/image/geometry.hpp"

namespace edkit::scene {
namespace {

std::optional<Fixed> from_raw(double raw) {
  if (raw >= INT32_MIN && raw <= INT32_MAX) return Fixed{static_cast<std::int32_t>(raw)};
  return std::nullopt;
}

constexpr std::int64_t divide_to_nearest(std::int64_t value, std::int64_t divisor) {
  return (value + (divisor / 2)) / divisor;
}

}  // namespace

std::optional<Fixed> Fixed::nearest(double value) {
  return from_raw(std::round(value * unit));
}

std::optional<Fixed> Fixed::truncated(double value) {
  return from_raw(std::trunc(value * unit));
}

std::optional<Fixed> Fixed::parse(std::string_view decimal) {
  const auto value = parse_real(decimal);
  return value ? nearest(*value) : std::nullopt;
}

std::string Fixed::decimal() const {
  if (is_whole()) return std::to_string(floor());
  const std::int64_t magnitude = std::abs(std::int64_t{raw});
  // Five digits are finer than 1/65536, so the loop ends there at the latest.
  std::int64_t scale = 10;
  for (int digits = 1;; ++digits, scale *= 10) {
    const std::int64_t scaled = divide_to_nearest(magnitude * scale, unit);
    if (divide_to_nearest(scaled * unit, scale) == magnitude) {
      return fmt::format("{}{}.{:0{}}", raw < 0 ? "-" : "", scaled / scale, scaled % scale, digits);
    }
  }
}

std::string Fixed::words() const {
  if (is_whole()) return fmt::format("{} p", floor());
  const std::int64_t magnitude = std::abs(std::int64_t{raw});
  for (std::int64_t divisor = 1;; ++divisor) {
    const auto dividend = image::ceil_div<std::int64_t>(magnitude * divisor, unit);
    if (dividend * unit / divisor != magnitude) continue;
    // Forths differ in how they round a negative quotient.
    return fmt::format("{} {} p/{}", dividend, divisor, raw < 0 ? " negate" : "");
  }
}

std::string Fixed::float_word() const {
  if (truncated(*parse_real(decimal())) == *this) return decimal() + 'e';
  return fmt::format("{:.5f}e", (raw + std::copysign(0.5, raw)) / unit);
}

}  // namespace edkit::scene

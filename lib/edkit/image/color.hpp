#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace edkit::image {

/// A colour with straight alpha, laid out as a PNG pixel is.
struct alignas(4) Rgba {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  bool operator==(const Rgba&) const = default;
};

static_assert(std::endian::native == std::endian::little, "alpha is a word's highest byte");
constexpr std::uint32_t alpha_bits = 0xFF000000;

/// A colour as one number, for hashing and for loops that the compiler can vectorize.
inline std::uint32_t word_of(const Rgba& color) {
  std::uint32_t word = 0;
  std::memcpy(&word, &color, sizeof word);
  return word;
}
inline void set_word(Rgba& color, std::uint32_t word) {
  std::memcpy(static_cast<void*>(&color), &word, sizeof word);
}

/// The product of two channels, with 255 as one, rounded to nearest.
template <class Integer>
constexpr Integer product(Integer a, Integer b) {
  return ((a * b) + 127) / 255;
}

/// `source` over `below`, rounded to nearest. This is the normal blend of every map.
constexpr Rgba blend(Rgba source, Rgba below) {
  if (source.a == 0) return below;
  if (source.a == 255 || below.a == 0) return source;
  const unsigned source_weight = source.a * 255U;
  const unsigned below_weight = below.a * (255U - source.a);
  const unsigned total = source_weight + below_weight;
  const auto mix = [&](unsigned top, unsigned bottom) {
    return static_cast<std::uint8_t>(
        ((top * source_weight) + (bottom * below_weight) + (total / 2)) / total);
  };
  return {mix(source.r, below.r), mix(source.g, below.g), mix(source.b, below.b),
          static_cast<std::uint8_t>((total + 127) / 255)};
}

}  // namespace edkit::image

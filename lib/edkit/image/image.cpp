#include "edkit/image/image.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "edkit/base/vectorized.hpp"

namespace edkit::image {
namespace {

constexpr std::size_t block_size = 8;
using Block = std::uint32_t __attribute__((vector_size(block_size * sizeof(Rgba))));

template <class Mask>
bool any_set(const Mask& mask) {
  const auto words = std::bit_cast<std::array<std::uint64_t, block_size / 2>>(mask);
  return (words[0] | words[1] | words[2] | words[3]) != 0;
}

/// Blends a block at once, unless it has a translucent pixel over another: only that case needs a
/// true division.
bool blend_block(const Rgba* source, Rgba* below) {
  Block top;
  Block bottom;
  std::memcpy(&top, source, sizeof top);
  std::memcpy(&bottom, below, sizeof bottom);
  const Block alpha = top >> 24;
  const Block below_alpha = bottom >> 24;
  const auto translucent = alpha - 1 < 254;
  if (!any_set(translucent)) {
    const Block result = alpha == 0 ? bottom : top;
    std::memcpy(static_cast<void*>(below), &result, sizeof result);
    return true;
  }
  if (any_set(translucent & (below_alpha - 1 < 254))) return false;

  // Red and blue share a word. (n + n / 256) / 256 is n / 255, and the 128 makes it round.
  constexpr std::uint32_t red_and_blue = 0x00FF00FF;
  constexpr std::uint32_t green = 0x0000FF00;
  const Block rest = 255 - alpha;
  Block outer = ((top & red_and_blue) * alpha) + ((bottom & red_and_blue) * rest) + 0x00800080;
  Block inner = ((top & green) * alpha) + ((bottom & green) * rest) + 0x00008000;
  outer = ((outer + ((outer >> 8) & red_and_blue)) >> 8) & red_and_blue;
  inner = ((inner + ((inner >> 8) & green)) >> 8) & green;

  const Block mixed = below_alpha == 0 ? top : outer | inner | alpha_bits;
  const Block result = alpha == 0 ? bottom : mixed;
  std::memcpy(static_cast<void*>(below), &result, sizeof result);
  return true;
}

}  // namespace

EDKIT_VECTORIZED void blend_row(std::span<const Rgba> source, std::span<Rgba> below) {
  for (std::size_t start = 0; start < source.size(); start += block_size) {
    const std::size_t end = std::min(start + block_size, source.size());
    if (end - start == block_size && blend_block(&source[start], &below[start])) continue;
    for (std::size_t i = start; i < end; ++i) below[i] = blend(source[i], below[i]);
  }
}

EDKIT_VECTORIZED void clear_color(std::span<Rgba> pixels, Rgba key) {
  const std::uint32_t opaque_key = word_of(key) | alpha_bits;
  for (Rgba& pixel : pixels) {
    const std::uint32_t word = word_of(pixel);
    set_word(pixel, word == opaque_key ? 0 : word);
  }
}

EDKIT_VECTORIZED Coverage coverage_of(std::span<const Rgba> pixels) {
  std::uint32_t clear = 0;
  std::uint32_t translucent = 0;
  for (const Rgba& pixel : pixels) {
    const std::uint32_t alpha = word_of(pixel) >> 24;
    clear |= alpha == 0 ? 1U : 0U;
    translucent |= alpha - 1 < 254 ? 1U : 0U;
  }
  return {clear != 0, translucent != 0};
}

void Image::fill(Rect area, Rgba color) {
  area = intersection(area, bounds());
  for (int y = area.y; y < area.bottom(); ++y) std::fill_n(&at(area.x, y), area.width, color);
}

void Image::draw(const Image& source, Rect part, Point to) {
  const Point shift = to - part.origin();
  const Rect target = intersection(intersection(part, source.bounds()).moved(shift), bounds());
  const auto width = static_cast<std::size_t>(target.width);
  for (int y = target.y; y < target.bottom(); ++y) {
    blend_row(source.pixels().subspan(source.index(target.x - shift.x, y - shift.y), width),
              pixels().subspan(index(target.x, y), width));
  }
}

}  // namespace edkit::image

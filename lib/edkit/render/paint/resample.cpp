#include "edkit/render/paint/resample.hpp"

#include <algorithm>
#include <array>

#include "edkit/base/vectorized.hpp"

namespace edkit::render {
namespace {

EDKIT_VECTORIZED void add_premultiplied(std::span<const Rgba> row, std::uint32_t* __restrict sums) {
  const std::size_t width = row.size();
  for (std::size_t x = 0; x < width; ++x) {
    const std::uint32_t word = image::word_of(row[x]);
    const std::uint32_t alpha = word >> 24;
    sums[x] += (word & 0xFF) * alpha;
    sums[width + x] += ((word >> 8) & 0xFF) * alpha;
    sums[(2 * width) + x] += ((word >> 16) & 0xFF) * alpha;
    sums[(3 * width) + x] += alpha;
  }
}

/// Lengths are counted in units that make both sizes whole: an old pixel is `to` units long, and a
/// new one `from`. Calls `use` with each old pixel under a new one, and the length they share.
template <class Use>
void for_each_covered(std::size_t pixel, std::uint64_t from, std::uint64_t to, Use use) {
  const std::uint64_t start = pixel * from;
  const std::uint64_t end = start + from;
  for (std::uint64_t old = start / to; old * to < end; ++old) {
    use(old, std::min(end, (old + 1) * to) - std::max(start, old * to));
  }
}

}  // namespace

void widen(std::span<const Rgba> row, int factor, std::span<Rgba> into) {
  auto out = into.begin();
  for (const Rgba pixel : row) out = std::fill_n(out, factor, pixel);
}

Resampler::Resampler(Size from, Size to) : from_(from), to_(to) {}

void Resampler::make_row(int y, const Rows& rows, std::span<Rgba> into) {
  if (const std::optional<Size> zoom = whole_zoom(from_, to_)) {
    widen(rows(y / zoom->height), zoom->width, into);
  } else {
    average(y, rows, into);
  }
}

void Resampler::fold_columns(std::uint64_t row_weight) {
  const std::size_t old_width = to_size(from_.width);
  for (std::size_t x = 0; x < to_size(to_.width); ++x) {
    std::array<std::uint64_t, 4> sums{};
    for_each_covered(x, old_width, to_size(to_.width), [&](std::size_t old, std::uint64_t weight) {
      for (std::size_t c = 0; c < 4; ++c) sums[c] += column_sums_[(c * old_width) + old] * weight;
    });
    for (std::size_t c = 0; c < 4; ++c) pixel_sums_[(4 * x) + c] += sums[c] * row_weight;
  }
  std::ranges::fill(column_sums_, 0);
}

void Resampler::average(int y, const Rows& rows, std::span<Rgba> into) {
  column_sums_.resize(4 * to_size(from_.width));
  pixel_sums_.assign(4 * into.size(), 0);

  // Rows of one weight, which is most of them, are summed first and weighted together.
  constexpr int most_rows = 65536;  // before a sum could overflow
  int summed_rows = 0;
  std::uint64_t summed_weight = 0;
  const auto add_row = [&](std::size_t old, std::uint64_t weight) {
    if (summed_rows > 0 && (weight != summed_weight || summed_rows == most_rows)) {
      fold_columns(summed_weight);
      summed_rows = 0;
    }
    add_premultiplied(rows(static_cast<int>(old)), column_sums_.data());
    summed_weight = weight;
    ++summed_rows;
  };
  for_each_covered(to_size(y), to_size(from_.height), to_size(to_.height), add_row);
  fold_columns(summed_weight);

  const auto mean = [](std::uint64_t sum, std::uint64_t weight) {
    return static_cast<std::uint8_t>((sum + (weight / 2)) / weight);
  };
  const std::uint64_t* sums = pixel_sums_.data();
  for (Rgba& pixel : into) {
    const std::uint64_t weight = sums[3];
    const std::uint8_t alpha = mean(weight, from_.area());
    pixel = alpha == 0
                ? Rgba{}
                : Rgba{mean(sums[0], weight), mean(sums[1], weight), mean(sums[2], weight), alpha};
    sums += 4;
  }
}

}  // namespace edkit::render

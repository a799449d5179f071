#include "edkit/render/paint/resample.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "edkit/base/vectorized.hpp"

namespace edkit::render {
namespace {

using Sum = Resampler::Sum;
using Share = Resampler::Share;

constexpr std::size_t channels = 4;
constexpr int no_column = -1;

/// A `Sum` in a vector register.
using Lanes = double __attribute__((vector_size(sizeof(Sum)), aligned(alignof(Sum)), may_alias));

const Lanes* lanes_of(const double* sums) {
  return reinterpret_cast<const Lanes*>(sums);
}
Lanes* lanes_of(double* sums) {
  return reinterpret_cast<Lanes*>(sums);
}

/// One direction of a picture that goes from `from` pixels to `to`.
struct Axis {
  std::int64_t from;
  std::int64_t to;

  /// Appends the shares that the new pixels from `first` to `end` have of the old ones from `start`
  /// on. Targets count from `first`.
  void share(std::int64_t start, int length, int first, int end, std::vector<Share>& shares) const {
    const std::int64_t low = std::max(start * to, first * from);
    const std::int64_t high = std::min((start + length) * to, end * from);
    const auto edge = [&](std::int64_t units) {
      return Resampler::Edge{static_cast<std::size_t>((units / to) - start),
                             static_cast<double>(units % to)};
    };
    for (std::int64_t target = low / from; target * from < high; ++target) {
      shares.push_back({static_cast<std::size_t>(target - first),
                        edge(std::max(low, target * from)),
                        edge(std::min(high, (target + 1) * from))});
    }
  }
};

EDKIT_VECTORIZED void premultiply(std::span<const Rgba> pixels, std::uint16_t* __restrict into) {
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const std::uint32_t word = image::word_of(pixels[i]);
    const std::uint32_t alpha = word >> 24;
    const std::uint32_t red_and_blue = (word & 0x00FF00FF) * alpha;
    const std::uint32_t green_and_alpha = (((word >> 8) & 0xFF) * alpha) | (alpha << 16);
    std::memcpy(&into[channels * i], &red_and_blue, sizeof red_and_blue);
    std::memcpy(&into[(channels * i) + 2], &green_and_alpha, sizeof green_and_alpha);
  }
}

/// Sets `running[x]` to the sum of a share of a cell's rows, left of column `x`.
EDKIT_VECTORIZED void sum_rows(const std::uint16_t* cell, std::size_t width, const Share& rows,
                               double row_units, const Sum& background, Sum* __restrict running) {
  const std::size_t count = channels * width;
  std::array<std::int32_t, channels * PlacedMap::largest_cell> whole;
  std::fill_n(whole.begin(), count, 0);
  for (std::size_t y = rows.begin.pixel; y < rows.end.pixel; ++y) {
    for (std::size_t i = 0; i < count; ++i) whole[i] += cell[(y * count) + i];
  }
  const std::uint16_t* const first = cell + (rows.begin.pixel * count);
  const std::uint16_t* const last = cell + (rows.end.pixel * count);
  const double cut = rows.begin.units_into_it;
  const double added = rows.end.units_into_it;
  std::array<double, channels * PlacedMap::largest_cell> columns;
  for (std::size_t i = 0; i < count; ++i) {
    columns[i] = (whole[i] * row_units) + (last[i] * added) - (first[i] * cut);
  }
  const double units =
      (static_cast<double>(rows.end.pixel - rows.begin.pixel) * row_units) + added - cut;
  const Lanes blank = *lanes_of(background.data()) * units;
  Lanes total{};
  for (std::size_t x = 0; x < width; ++x) {
    total += *lanes_of(&columns[channels * x]) - blank;
    *lanes_of(running[x + 1].data()) = total;
  }
}

EDKIT_VECTORIZED void add_shares(const Sum* running, std::span<const Share> columns,
                                 double column_units, Sum* __restrict row) {
  for (const auto& [target, begin, end] : columns) {
    const Lanes* const left = lanes_of(running[begin.pixel].data());
    const Lanes* const right = lanes_of(running[end.pixel].data());
    *lanes_of(row[target].data()) += ((right[0] - left[0]) * column_units) +
                                     ((right[1] - right[0]) * end.units_into_it) -
                                     ((left[1] - left[0]) * begin.units_into_it);
  }
}

EDKIT_VECTORIZED void take_means(std::span<const Sum> sums, const Sum& background, double area,
                                 std::span<Rgba> pixels) {
  using Means = std::int32_t __attribute__((vector_size(channels * sizeof(std::int32_t))));
  const Lanes blank = *lanes_of(background.data()) * area;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const Lanes sum = *lanes_of(sums[i].data()) + blank;
    const double weight = std::max(sum[3], 1.0);
    const Lanes divisors{weight, weight, weight, area};
    const Means means = __builtin_convertvector((sum + (divisors * 0.5)) / divisors, Means);
    const auto byte = [&](int lane) { return static_cast<std::uint8_t>(means[lane]); };
    pixels[i] = means[3] == 0 ? Rgba{} : Rgba{byte(0), byte(2), byte(1), byte(3)};
  }
}

}  // namespace

Resampler::Resampler(const PlacedMap& map, const Lattice& lattice, std::span<const Rect> outline,
                     Rgba background, Size to)
    : compositor_(map, lattice, background),
      lattice_(lattice),
      outline_(outline),
      background_{1.0 * background.r * background.a, 1.0 * background.b * background.a,
                  1.0 * background.g * background.a, 1.0 * background.a},
      to_(to),
      // An edge at the end of a cell reads one row or column more, and gives it no weight.
      premultiplied_(channels * Size{lattice.cell().width, lattice.cell().height + 1}.area()),
      running_sums_(to_size(lattice.cell().width) + 2) {}

void Resampler::paint(Canvas canvas) {
  const Rect area = lattice_.area();
  const std::int64_t top = std::int64_t{canvas.area.y} * area.height / to_.height;
  const auto bottom =
      image::ceil_div<std::int64_t>(std::int64_t{canvas.area.bottom()} * area.height, to_.height);
  const Rect source{area.x, area.y + static_cast<int>(top), area.width,
                    static_cast<int>(bottom - top)};
  sums_.assign(canvas.pixels.size(), {});
  lattice_.for_each_block(source, outline_, [&](Rect cells) { add_block(cells, canvas.area); });
  take_means(sums_, background_, static_cast<double>(area.size().area()), canvas.pixels);
}

void Resampler::add_block(Rect cells, Rect band) {
  const Rect area = lattice_.area();
  const Size cell = lattice_.cell();
  const Point corner = lattice_.pixels_of(cells).origin() - area.origin();
  column_shares_.clear();
  first_shares_.assign(1, 0);
  for (int column = 0; column < cells.width; ++column) {
    Axis{area.width, to_.width}.share(corner.x + (column * cell.width), cell.width, 0, to_.width,
                                      column_shares_);
    first_shares_.push_back(column_shares_.size());
  }

  const CellReader::Block block = compositor_.read(cells);
  first_columns_.resize(block.id_count, no_column);
  next_columns_.resize(to_size(cells.width));
  for (int row = 0; row < cells.height; ++row) {
    row_shares_.clear();
    Axis{area.height, to_.height}.share(corner.y + (row * cell.height), cell.height, band.y,
                                        band.bottom(), row_shares_);
    add_row(block.ids.subspan(to_size(row * cells.width), to_size(cells.width)));
  }
}

void Resampler::add_row(std::span<const CellId> ids) {
  for (int column = 0; const CellId id : ids) {
    next_columns_[to_size(column)] = std::exchange(first_columns_[id], column);
    ++column;
  }
  for (const CellId id : ids) {
    const int first = std::exchange(first_columns_[id], no_column);
    if (first == no_column || id == Compositor::empty) continue;
    premultiply(compositor_.pixels(id), premultiplied_.data());
    for (const Share& rows : row_shares_) {
      sum_rows(premultiplied_.data(), to_size(lattice_.cell().width), rows, to_.height, background_,
               running_sums_.data());
      for (int column = first; column != no_column; column = next_columns_[to_size(column)]) {
        const Share* const shares = column_shares_.data();
        add_shares(
            running_sums_.data(),
            {shares + first_shares_[to_size(column)], shares + first_shares_[to_size(column + 1)]},
            to_.width, &sums_[rows.target * to_size(to_.width)]);
      }
    }
  }
}

}  // namespace edkit::render

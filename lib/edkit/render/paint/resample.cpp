#include "edkit/render/paint/resample.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "edkit/base/vectorized.hpp"

namespace edkit::render {

/// Lengths are counted in units that make both sizes whole: an old pixel is as many units long as
/// the new picture has pixels, and the reverse. The struct is a place in a cell, along one axis.
struct Edge {
  std::size_t pixel;
  double units_into_it;

  bool operator==(const Edge&) const = default;
};

/// The part of a cell that one new row or column covers.
struct Share {
  std::size_t target;
  Edge begin;
  Edge end;
};

namespace {

using Sum = Resampler::Sum;

constexpr std::size_t channels = 4;
constexpr int no_place = -1;

/// A `Sum` in a vector register. Clang lowers the alignment only if the attribute is on the name.
using Lanes [[gnu::vector_size(sizeof(Sum)), gnu::aligned(alignof(Sum)), gnu::may_alias]] = double;

const Lanes* lanes_of(const double* sums) {
  return reinterpret_cast<const Lanes*>(sums);
}
Lanes* lanes_of(double* sums) {
  return reinterpret_cast<Lanes*>(sums);
}

Sum sum_of(Rgba color) {
  const double alpha = color.a;
  return {color.r * alpha, color.b * alpha, color.g * alpha, alpha};
}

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

/// Leaves the sums at zero.
EDKIT_VECTORIZED void take_means(Sum* __restrict sums, const Sum& background, double area,
                                 std::span<Rgba> pixels) {
  using Means = std::int32_t __attribute__((vector_size(channels * sizeof(std::int32_t))));
  using MeanBytes = std::uint8_t __attribute__((vector_size(sizeof(Means))));
  const Lanes blank = *lanes_of(background.data()) * area;
  for (Rgba& pixel : pixels) {
    Lanes& own = *lanes_of(sums++->data());
    const Lanes sum = own + blank;
    own = Lanes{};
    const double weight = std::max(sum[3], 1.0);
    const Lanes divisors{weight, weight, weight, area};
    const auto means = reinterpret_cast<MeanBytes>(
        __builtin_convertvector((sum + (divisors * 0.5)) / divisors, Means));
    const auto word =
        std::bit_cast<std::uint32_t>(__builtin_shufflevector(means, means, 0, 8, 4, 12));
    image::set_word(pixel, (word & image::alpha_bits) == 0 ? 0 : word);
  }
}

}  // namespace

Rect source_of(Rect window, Size picture, Rect area) {
  const auto down = [](std::int64_t at, std::int64_t from, std::int64_t to) {
    return static_cast<int>(at * from / to);
  };
  const auto up = [](std::int64_t at, std::int64_t from, std::int64_t to) {
    return static_cast<int>(image::ceil_div(at * from, to));
  };
  return Rect::from_edges(down(window.x, area.width, picture.width),
                          down(window.y, area.height, picture.height),
                          up(window.right(), area.width, picture.width),
                          up(window.bottom(), area.height, picture.height))
      .moved(area.origin());
}

/// The shares of each row, or each column, of a block of cells.
class Resampler::Shares {
 public:
  /// A range of pixels along the axis.
  struct Range {
    std::int64_t start;
    std::int64_t length;
  };

  /// The picture goes from `from` pixels to `to`. Only the new pixels `wanted` get shares, and the
  /// targets count from their start.
  Shares(std::int64_t from, std::int64_t to, Range cell, int cells, Range wanted)
      : targets_(static_cast<std::size_t>(wanted.length)) {
    for (; cells > 0; --cells, cell.start += cell.length) {
      const std::int64_t low = std::max(cell.start * to, wanted.start * from);
      const std::int64_t high =
          std::min((cell.start + cell.length) * to, (wanted.start + wanted.length) * from);
      const auto edge = [&](std::int64_t units) {
        return Edge{static_cast<std::size_t>((units / to) - cell.start),
                    static_cast<double>(units % to)};
      };
      for (std::int64_t target = low / from; target * from < high; ++target) {
        shares_.push_back({static_cast<std::size_t>(target - wanted.start),
                           edge(std::max(low, target * from)),
                           edge(std::min(high, (target + 1) * from))});
      }
      starts_.push_back(shares_.size());
    }
  }

  std::size_t targets() const { return targets_; }
  int cells() const { return static_cast<int>(starts_.size()) - 1; }
  std::span<const Share> of(int cell) const {
    return {shares_.data() + starts_[to_size(cell)], shares_.data() + starts_[to_size(cell) + 1]};
  }

 private:
  std::size_t targets_;
  std::vector<Share> shares_;
  std::vector<std::size_t> starts_{0};
};

Resampler::Resampler(const PlacedMap& map, const Lattice& lattice, std::span<const Rect> outline,
                     Rgba background, Size to)
    : compositor_(map, lattice, background),
      lattice_(lattice),
      outline_(outline),
      background_(background),
      to_(to),
      // An edge at the end of a cell reads one row or column more, and gives it no weight.
      premultiplied_(channels * Size{lattice.cell().width, lattice.cell().height + 1}.area()),
      running_sums_(to_size(lattice.cell().width) + 2) {}

void Resampler::paint(Canvas canvas) {
  const Rect area = lattice_.area();
  bool is_blank = true;
  lattice_.for_each_block(source_of(canvas.area, to_, area), outline_, [&](Rect cells) {
    is_blank = false;
    sums_.resize(std::max(sums_.size(), canvas.pixels.size()));
    add_block(cells, canvas.area);
  });
  if (is_blank) {
    std::ranges::fill(canvas.pixels, background_);
  } else {
    take_means(sums_.data(), sum_of(background_), static_cast<double>(area.size().area()),
               canvas.pixels);
  }
}

void Resampler::add_block(Rect cells, Rect window) {
  const Rect area = lattice_.area();
  const Size cell = lattice_.cell();
  const Point corner = lattice_.pixels_of(cells).origin() - area.origin();
  const Shares columns{
      area.width, to_.width, {corner.x, cell.width}, cells.width, {window.x, window.width}};
  const Shares rows{
      area.height, to_.height, {corner.y, cell.height}, cells.height, {window.y, window.height}};

  const CellReader::Block block = compositor_.read(cells);
  first_places_.resize(block.id_count, no_place);
  next_places_.resize(block.ids.size());
  for (int place = 0; const CellId id : block.ids) {
    next_places_[to_size(place)] = std::exchange(first_places_[id], place);
    ++place;
  }
  for (const CellId id : block.ids) {
    const int first = std::exchange(first_places_[id], no_place);
    if (first != no_place && id != Compositor::empty) add_cell(id, first, rows, columns);
  }
}

void Resampler::add_cell(CellId id, int first, const Shares& rows, const Shares& columns) {
  premultiply(compositor_.pixels(id), premultiplied_.data());
  const Share* summed = nullptr;
  while (first != no_place) {
    // The list of places runs from the last place to the first.
    const int row = first / columns.cells();
    const int row_start = row * columns.cells();
    for (const Share& share : rows.of(row)) {
      if (summed == nullptr || summed->begin != share.begin || summed->end != share.end) {
        sum_rows(premultiplied_.data(), to_size(lattice_.cell().width), share, to_.height,
                 sum_of(background_), running_sums_.data());
        summed = &share;
      }
      for (int place = first; place >= row_start; place = next_places_[to_size(place)]) {
        add_shares(running_sums_.data(), columns.of(place - row_start), to_.width,
                   &sums_[share.target * columns.targets()]);
      }
    }
    while (first >= row_start) first = next_places_[to_size(first)];
  }
}

}  // namespace edkit::render

#include "edkit/render/png/row_sample.hpp"

#include <algorithm>

#include "edkit/render/png/filter.hpp"
#include "edkit/render/png/row_parser.hpp"

namespace edkit::render {
namespace {

/// Follows `RowWriter` without a codebook, which cannot be made before the symbols are counted.
class SymbolCounter {
 public:
  SymbolCounter(const Mosaic& mosaic, const PixelFormat& format, const Grounds& grounds)
      : mosaic_(&mosaic),
        grounds_(&grounds),
        pixel_size_(format.pixel_size()),
        cutter_(mosaic, format),
        parser_(mosaic, pixel_size_) {}

  void count_row(SampleRow sample) {
    const auto height = to_size(mosaic_->top(sample.row + 1) - mosaic_->top(sample.row));
    const std::span<const Step> steps = parse_in_context(sample.row);
    const auto count_shared = [&](SymbolCounts& counts, Filter filter, std::size_t scanlines) {
      counts.set_weight(sample.weight * scanlines);
      counts.literal(static_cast<std::uint8_t>(filter));
      for (const Step& step : steps) {
        if (step.length > 0) counts.match(step.length, step.distance);
      }
      counts.set_weight(sample.weight);
    };
    count_shared(first_, Filter::none, 1);
    count_shared(others_, Filter::up, height - 1);
    for (const Step& step : steps) {
      if (step.length == 0) count_cell(step);
    }
    rows_ += sample.weight;
  }

  ScanlineCodes codes() const { return {first_, others_, rows_}; }

 private:
  /// After the rows above, as far as a match could reach.
  std::span<const Step> parse_in_context(int row) {
    const std::size_t row_size =
        parser_.column_offsets().back() * to_size(mosaic_->cell_size().height);
    const int first = std::max(0, row - static_cast<int>(window_size / row_size));
    mosaic_->read(first, row - first + 1, cells_);
    parser_.forget();
    std::span<const Step> steps;
    const std::size_t columns = to_size(mosaic_->columns());
    for (int each = first; each <= row; ++each) {
      steps =
          parser_.parse(each, std::span{cells_}.subspan(to_size(each - first) * columns, columns));
    }
    return steps;
  }

  void count_cell(const Step& step) {
    const Strips strips = cutter_.cut(step.cell, storage_);
    const Strips* ground = step.distance > 0 ? grounds_->under(step.cell) : nullptr;
    for (std::size_t y = 0; y < strips.height; ++y) {
      const Margins margins = ground != nullptr ? find_margins(strips[y], (*ground)[y]) : Margins{};
      SymbolCounts& counts = y == 0 ? first_ : others_;
      if (margins.left > 0) counts.match(margins.left, step.distance);
      spell(margins.between(strips[y]), pixel_size_, counts);
      if (margins.right > 0) counts.match(margins.right, step.distance);
    }
  }

  const Mosaic* mosaic_;
  const Grounds* grounds_;
  std::size_t pixel_size_;
  StripCutter cutter_;
  RowParser parser_;
  std::vector<CellId> cells_;
  Bytes storage_;
  SymbolCounts first_;
  SymbolCounts others_;
  std::uint64_t rows_ = 0;
};

}  // namespace

std::vector<SampleRow> sample_rows(const Mosaic& mosaic) {
  const auto count = static_cast<std::uint64_t>(std::clamp(mosaic.rows() / 32, 4, 12));
  // Even a blank row takes some bits.
  const auto bustle = [&](int row) -> std::uint64_t {
    return mosaic.changes()[to_size(row)] + 1 + (to_size(mosaic.columns()) / 64);
  };
  std::uint64_t total = 0;
  for (int row = 0; row < mosaic.rows(); ++row) total += bustle(row);

  // Lay the rows end to end, each as long as it is busy, and pick at even steps.
  std::vector<SampleRow> sample;
  std::uint64_t passed = 0;
  for (int row = 0; row < mosaic.rows(); ++row) {
    const auto picks_before = [&](std::uint64_t at) {
      return ((at * count) + (total / 2)) / total;
    };
    const std::uint64_t picks = picks_before(passed + bustle(row)) - picks_before(passed);
    if (picks > 0) sample.push_back({row, picks * 16 * total / bustle(row)});
    passed += bustle(row);
  }
  return sample;
}

ScanlineCodes fit_codes(const Mosaic& mosaic, const PixelFormat& format, const Grounds& grounds,
                        const std::vector<SampleRow>& sample) {
  SymbolCounter counter{mosaic, format, grounds};
  for (const SampleRow& row : sample) counter.count_row(row);
  return counter.codes();
}

}  // namespace edkit::render

#include "edkit/render/png/map_encoder.hpp"

#include <algorithm>

#include "edkit/base/diagnostics.hpp"
#include "edkit/render/png/checksum.hpp"
#include "edkit/render/png/png_stream.hpp"
#include "edkit/render/png/row_writer.hpp"

namespace edkit::render {
namespace {

std::size_t scanline_size(const Mosaic& mosaic, const PixelFormat& format) {
  return 1 + (to_size(mosaic.left(mosaic.columns())) * format.pixel_size());
}

/// Large enough that a band's header and its cold start cost little.
int rows_per_band(const Mosaic& mosaic, const PixelFormat& format) {
  constexpr std::size_t band_bytes = std::size_t{1} << 20;
  const std::size_t row_size = scanline_size(mosaic, format) * to_size(mosaic.cell_size().height);
  return std::min(static_cast<int>(image::ceil_div(band_bytes, row_size)), mosaic.rows());
}

/// Whether it is well below the least that an ordinary writer could make of any band, in RGBA.
bool is_nearly_blank(const Band& band, const PixelFormat& format) {
  const std::size_t least = band.raw_size / format.pixel_size() * sizeof(Rgba) / best_ratio;
  return 5 * band.blocks.size() <= 4 * least;
}

std::size_t band_size_bound(const Mosaic& mosaic, const PixelFormat& format) {
  const std::size_t row_size = scanline_size(mosaic, format) * to_size(mosaic.cell_size().height);
  constexpr std::size_t headers = 2 * DeflateCode::header_size_bound;
  return headers +
         (to_size(rows_per_band(mosaic, format)) * (coded_size_bound(row_size) + headers));
}

}  // namespace

/// Each thread has its own.
class MapEncoder::Bands {
 public:
  explicit Bands(const MapEncoder& encoder)
      : mosaic_(encoder.mosaic_),
        codes_(&encoder.codes_),
        book_(&*encoder.book_),
        parser_(*mosaic_, encoder.format_->pixel_size()),
        writer_(*book_, *codes_, to_size(mosaic_->cell_size().height),
                parser_.column_offsets().back(), encoder.format_->pixel_size()),
        blocks_(band_size_bound(*mosaic_, *encoder.format_)) {}

  /// Of the rows of cells from `first` to `end`. The result lasts until the next call.
  Band encode(int first, int end) {
    BitWriter stream{blocks_.data()};
    Checksum checksum;
    codes_->of(0).begin_block(stream);
    for_each_row(first, end, [&](int /*row*/, std::span<const CellId> cells, std::size_t height) {
      writer_.append_to(stream);
      checksum.add_row(cells, parser_.column_offsets(), height, book_->sums());
    });
    codes_->of(0).end_block(stream);
    write_empty_block(stream, end == mosaic_->rows());
    return {{blocks_.data(), stream.end()}, checksum.value(), checksum.size()};
  }

  /// Of the scanlines from `top` to `bottom`, with no match to the rows above theirs.
  std::size_t count_bits(int top, int bottom) {
    const int cell_height = mosaic_->cell_size().height;
    const auto row_of = [&](int y) { return (y + cell_height - mosaic_->top(1)) / cell_height; };
    std::size_t bits = 0;
    for_each_row(
        row_of(top), row_of(bottom - 1) + 1, [&](int row, auto /*cells*/, auto /*height*/) {
          const int start = mosaic_->top(row);
          for (int y = std::max(top, start); y < std::min(bottom, mosaic_->top(row + 1)); ++y) {
            bits += writer_.bit_count(to_size(y - start));
          }
        });
    return bits;
  }

 private:
  /// Calls `use` while `writer_` holds the row's scanlines.
  template <class Use>
  void for_each_row(int first, int end, Use use) {
    mosaic_->read(first, end - first, cells_);
    parser_.forget();
    const std::size_t columns = to_size(mosaic_->columns());
    for (int row = first; row < end; ++row) {
      const auto cells = std::span{cells_}.subspan(to_size(row - first) * columns, columns);
      const std::size_t height = to_size(mosaic_->top(row + 1) - mosaic_->top(row));
      const std::span<const Step> steps = parser_.parse(row, cells);
      if (!writer_.write(steps, height)) {
        throw InputError({}, "cannot-read", "a map changed while it was being drawn");
      }
      use(row, cells, height);
    }
  }

  const Mosaic* mosaic_;
  const ScanlineCodes* codes_;
  const Codebook* book_;
  RowParser parser_;
  RowWriter writer_;
  BitBuffer blocks_;
  std::vector<CellId> cells_;
};

MapEncoder::MapEncoder(const Mosaic& mosaic, const PixelFormat& format, std::size_t budget,
                       unsigned threads)
    : mosaic_(&mosaic),
      format_(&format),
      grounds_(mosaic, format),
      sample_(sample_rows(mosaic)),
      codes_(fit_codes(mosaic, format, grounds_, sample_)),
      book_(Codebook::make({&mosaic, &format, &grounds_, &codes_}, budget, threads)) {}

std::vector<MapEncoder::Trial> MapEncoder::try_scanlines(std::size_t spots, int count) const {
  const int height = mosaic_->top(mosaic_->rows());
  count = std::min(count, height);
  spots = std::min(spots, sample_.size());
  const std::size_t leeway = to_size(std::max(0, mosaic_->cell_size().height - count));
  Bands bands{*this};
  std::vector<Trial> trials;
  for (std::size_t spot = 0; spot < spots; ++spot) {
    // Spread over the rows of the picture, and over the scanlines of a row.
    const auto spread = [&](std::size_t range) { return ((2 * spot) + 1) * range / (2 * spots); };
    const SampleRow& sample = sample_[spread(sample_.size())];
    const auto inset = static_cast<int>(spread(leeway));
    const int top = std::min(mosaic_->top(sample.row) + inset, height - count);
    trials.push_back({top, count, bands.count_bits(top, top + count) / 8, sample.weight});
  }
  return trials;
}

void MapEncoder::write(unsigned threads, Output& output, std::optional<Effort> second_try) const {
  const int band_rows = rows_per_band(*mosaic_, *format_);
  const auto encode = [&](BandQueue& queue) {
    Bands bands{*this};
    std::optional<ScanlineEncoder> general;
    if (second_try) general.emplace(mosaic_->picture(), *format_, *second_try);
    queue.take_each([&](int index) {
      const int first = index * band_rows;
      const int end = std::min(first + band_rows, mosaic_->rows());
      const Band band = bands.encode(first, end);
      if (!general || is_nearly_blank(band, *format_)) return band;
      const Band other =
          general->encode(mosaic_->top(first), mosaic_->top(end) - mosaic_->top(first));
      return other.blocks.size() < band.blocks.size() ? other : band;
    });
  };
  write_bands(
      {mosaic_->picture().size(), format_, to_size(image::ceil_div(mosaic_->rows(), band_rows))},
      threads, encode, output);
}

}  // namespace edkit::render

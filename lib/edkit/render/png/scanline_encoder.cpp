#include "edkit/render/png/scanline_encoder.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <set>
#include <utility>

#include "edkit/base/parallel.hpp"

namespace edkit::render {
namespace {

constexpr int usual_level = 6;

struct Settings {
  /// Each is tried on one row in `sampled_share`.
  std::vector<Filter> filters;
  std::size_t sampled_share;
  /// libdeflate's, or 0 for none.
  int level;
};

Settings settings_for(Effort effort) {
  using enum Filter;
  switch (effort) {
    case Effort::quick: return {{none, up}, 16, 0};
    case Effort::usual: return {{none, adaptive}, 8, 7};
    case Effort::thorough: break;
  }
  return {{none, adaptive, up, sub, paeth}, 1, 10};
}

int band_height(Size size) {
  constexpr int band_pixels = 1 << 19;
  return std::clamp(band_pixels / size.width, 1, size.height);
}

std::size_t band_count(Size size) {
  return to_size(image::ceil_div(size.height, band_height(size)));
}

/// From `top` down, as far as the picture goes.
Rows paint_rows(const Picture& picture, int top, int count, std::vector<Rgba>& storage) {
  const int above = std::min(top, 1);
  const int height = above + std::min(count, picture.size().height - top);
  const Rows all{to_size(picture.size().width), {}, picture.rows(top - above, height, storage)};
  return all.part(to_size(above), to_size(height - above));
}

/// Blending pixels that are clear or opaque makes no new colour. So where the sheets are far
/// smaller than the picture and have few colours, the picture need not be painted to find a
/// palette.
std::optional<PixelFormat> palette_of_sheets(const Picture& picture) {
  const auto is_shaded = [](const auto& layer) { return !layer->shade().changes_nothing(); };
  if (!picture.zoom() || std::ranges::any_of(picture.painter().layers(), is_shaded)) {
    return std::nullopt;
  }
  ColorCensus census;
  census.add(std::array{picture.background()});
  std::set<const image::Image*> seen;
  std::size_t pixels = 0;
  for (const map::Tile& tile : picture.painter().map().tiles) {
    if (!tile.sheet || !seen.insert(tile.sheet.get()).second) continue;
    pixels += tile.sheet->size().area();
    if (pixels > picture.size().area() / 8 ||
        image::coverage_of(tile.sheet->pixels()).translucent) {
      return std::nullopt;
    }
    census.add_visible(tile.sheet->pixels());
  }
  return census.fits_palette() ? std::optional{census.format()} : std::nullopt;
}

/// In a tiny picture of many colours, a palette can cost more than it saves.
bool palette_pays(const Picture& picture, const PixelFormat& indexed, Effort effort) {
  constexpr std::size_t pixels_per_color = 64;
  if (picture.size().area() > indexed.palette().size() * pixels_per_color) return true;
  const auto file_size = [&](const PixelFormat& format) {
    ScanlineEncoder encoder{picture, format, effort};
    return encoder.encode(0, picture.size().height).blocks.size() + palette_cost(format);
  };
  return file_size(indexed) <= file_size(PixelFormat::direct(indexed.is_opaque()));
}

}  // namespace

ScanlineEncoder::ScanlineEncoder(const Picture& picture, const PixelFormat& format, Effort effort)
    : picture_(&picture),
      format_(&format),
      effort_(effort),
      matcher_(to_size(picture.size().width), format.pixel_size()) {
  if (const int level = settings_for(effort).level; level > 0) {
    judge_.emplace(usual_level);
    compressor_.emplace(level);
  }
}

Band ScanlineEncoder::encode(int top, int count) {
  const Rows rows = paint_rows(*picture_, top, count, pixels_);
  const Filter filter = best_filter(rows);
  scanlines_.clear();
  append_scanlines(rows, *format_, filter, scanlines_);
  return {compress(compressor_, top + count >= picture_->size().height),
          libdeflate_adler32(1, scanlines_.data(), scanlines_.size()), scanlines_.size()};
}

/// No filter suits all art: drawn pixels repeat and do best with none, and shading does not. So
/// each is tried on a sample.
Filter ScanlineEncoder::best_filter(const Rows& rows) {
  const Settings settings = settings_for(effort_);
  std::vector<std::size_t> sizes;
  for (const Filter filter : settings.filters) {
    filter_sample(rows, settings.sampled_share, filter);
    sizes.push_back(compress(judge_, true).size());
  }
  return settings
      .filters[static_cast<std::size_t>(std::ranges::min_element(sizes) - sizes.begin())];
}

void ScanlineEncoder::filter_sample(const Rows& rows, std::size_t share, Filter filter) {
  constexpr std::size_t spots = 2;
  const std::size_t spacing = image::ceil_div(rows.height(), spots);
  const std::size_t count = image::ceil_div(spacing, share);
  scanlines_.clear();
  for (std::size_t top = (spacing - count) / 2; top < rows.height(); top += spacing) {
    const Rows spot = rows.part(top, std::min(count, rows.height() - top));
    append_scanlines(spot, *format_, filter, scanlines_);
  }
}

ByteView ScanlineEncoder::compress(std::optional<Compressor>& compressor, bool is_last) {
  if (!compressor) return matcher_.compress(scanlines_, is_last);
  const ByteView general = compressor->compress(scanlines_);
  // On grainy art libdeflate takes short matches that cost more than they save.
  constexpr std::size_t grainy_ratio = 16;
  if (general.size() > scanlines_.size() / grainy_ratio) {
    const ByteView matched = matcher_.compress(scanlines_, is_last);
    if (matched.size() < general.size()) return matched;
  }
  return is_last ? general : compressor->leave_open();
}

PixelFormat find_format(const Picture& picture, unsigned threads) {
  if (std::optional<PixelFormat> known = palette_of_sheets(picture)) return std::move(*known);
  std::mutex mutex;
  ColorCensus whole;
  parallel_for(band_count(picture.size()), threads, [&](std::size_t band) {
    std::unique_lock lock{mutex};
    ColorCensus part = whole;
    lock.unlock();
    if (part.is_settled()) return;
    std::vector<Rgba> storage;
    const int height = band_height(picture.size());
    part.add(paint_rows(picture, static_cast<int>(band) * height, height, storage).pixels);
    lock.lock();
    whole.merge(part);
  });
  return whole.format();
}

void encode_scanlines(const Picture& picture, const PixelFormat& format, Effort effort,
                      unsigned threads, Output& output) {
  const PixelFormat direct = PixelFormat::direct(format.is_opaque());
  const PixelFormat& best =
      format.is_indexed() && palette_pays(picture, format, effort) ? format : direct;
  const auto encode = [&](BandQueue& bands) {
    ScanlineEncoder encoder{picture, best, effort};
    const int height = band_height(picture.size());
    bands.take_each([&](int band) { return encoder.encode(band * height, height); });
  };
  write_bands({picture.size(), &best, band_count(picture.size())}, threads, encode, output);
}

std::size_t ordinary_size(const Picture& picture, int top, int count, Effort effort) {
  std::vector<Rgba> storage;
  Bytes scanlines;
  const Rows rows = paint_rows(picture, top, count, storage);
  append_scanlines(rows, PixelFormat::direct(false), Filter::adaptive, scanlines);
  // A whole picture would share one block's header among far more rows.
  const auto without_header = [](ByteView blocks, std::size_t header) {
    return blocks.size() - std::min(blocks.size(), header);
  };
  if (effort == Effort::quick) {
    return without_header(PixelMatcher{rows.width, sizeof(Rgba)}.compress(scanlines, true), 48);
  }
  return without_header(Compressor{usual_level}.compress(scanlines), 16);
}

}  // namespace edkit::render

#include "edkit/render/scanline_encoder.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>
#include <vector>

#include "edkit/base/parallel.hpp"
#include "edkit/render/compressor.hpp"
#include "edkit/render/filter.hpp"
#include "edkit/render/pixel_matcher.hpp"
#include "edkit/render/png_stream.hpp"

namespace edkit::render {
namespace {

constexpr int usual_level = 6;

struct Settings {
  /// How many of `filters` are tried, and on one row in how many.
  std::size_t filter_count;
  std::size_t sampled_share;
  /// libdeflate's, or 0 for none.
  int level;
};

constexpr std::array filters{Filter::none, Filter::up, Filter::adaptive, Filter::sub,
                             Filter::paeth};

constexpr Settings settings_for(Effort effort) {
  switch (effort) {
    case Effort::quick: return {2, 16, 0};
    case Effort::usual: return {3, 4, usual_level};
    case Effort::thorough: break;
  }
  return {filters.size(), 1, 10};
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

Rows paint_band(const Picture& picture, std::size_t index, std::vector<Rgba>& storage) {
  const int height = band_height(picture.size());
  return paint_rows(picture, static_cast<int>(index) * height, height, storage);
}

class ScanlineBands final : public BandEncoder {
 public:
  ScanlineBands(const Picture& picture, const PixelFormat& format, Effort effort)
      : picture_(&picture),
        format_(&format),
        settings_(settings_for(effort)),
        matcher_(1 + (to_size(picture.size().width) * format.pixel_size()), format.pixel_size()) {
    if (settings_.level > 0) compressor_.emplace(settings_.level);
  }

  Band encode(std::size_t index) override {
    const Rows rows = paint_band(*picture_, index, pixels_);
    const Filter filter = best_filter(rows);
    scanlines_.clear();
    append_scanlines(rows, *format_, filter, scanlines_);
    return {compress(index + 1 == band_count(picture_->size())),
            libdeflate_adler32(1, scanlines_.data(), scanlines_.size()), scanlines_.size()};
  }

 private:
  /// No filter suits all art: drawn pixels repeat and do best with none, and shading does not. So
  /// each is tried on a sample.
  Filter best_filter(const Rows& rows) {
    std::vector<std::size_t> sizes;
    for (const Filter filter : std::span{filters}.first(settings_.filter_count)) {
      sizes.push_back(sample_size(rows, filter));
    }
    return filters[static_cast<std::size_t>(std::ranges::min_element(sizes) - sizes.begin())];
  }

  std::size_t sample_size(const Rows& rows, Filter filter) {
    constexpr std::size_t spots = 2;
    const std::size_t spacing = image::ceil_div(rows.height(), spots);
    const std::size_t count = image::ceil_div(spacing, settings_.sampled_share);
    scanlines_.clear();
    for (std::size_t top = (spacing - count) / 2; top < rows.height(); top += spacing) {
      append_scanlines(rows.part(top, std::min(count, rows.height() - top)), *format_, filter,
                       scanlines_);
    }
    return matcher_.compress(scanlines_, true).size();
  }

  ByteView compress(bool is_last) {
    const ByteView matched = matcher_.compress(scanlines_, is_last);
    // DEFLATE cannot do better than 1032 to 1.
    constexpr std::size_t near_best_ratio = 600;
    if (!compressor_ || matched.size() < scanlines_.size() / near_best_ratio) return matched;
    const ByteView general = compressor_->compress(scanlines_);
    if (general.size() >= matched.size()) return matched;
    return is_last ? general : compressor_->leave_open();
  }

  const Picture* picture_;
  const PixelFormat* format_;
  Settings settings_;
  PixelMatcher matcher_;
  std::optional<Compressor> compressor_;
  std::vector<Rgba> pixels_;
  Bytes scanlines_;
};

/// In a tiny picture of many colours, a palette can cost more than it saves.
bool palette_pays(const Picture& picture, const PixelFormat& indexed, Effort effort) {
  constexpr std::size_t pixels_per_color = 64;
  if (picture.size().area() > indexed.palette().size() * pixels_per_color) return true;
  const auto file_size = [&](const PixelFormat& format) {
    return ScanlineBands{picture, format, effort}.encode(0).blocks.size() + palette_cost(format);
  };
  return file_size(indexed) <= file_size(PixelFormat::direct(indexed.is_opaque()));
}

}  // namespace

PixelFormat find_format(const Picture& picture, unsigned threads) {
  std::mutex mutex;
  ColorCensus whole;
  parallel_for(band_count(picture.size()), threads, [&](std::size_t band) {
    std::unique_lock lock{mutex};
    ColorCensus part = whole;
    lock.unlock();
    if (part.is_settled()) return;
    std::vector<Rgba> storage;
    part.add(paint_band(picture, band, storage).pixels);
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
  write_bands({picture.size(), &best, band_count(picture.size()),
               [&] { return std::make_unique<ScanlineBands>(picture, best, effort); }},
              threads, output);
}

std::size_t ordinary_size(const Picture& picture, int top, int count) {
  std::vector<Rgba> storage;
  Bytes scanlines;
  append_scanlines(paint_rows(picture, top, count, storage), PixelFormat::direct(false),
                   Filter::adaptive, scanlines);
  // A whole picture would share one block's header among far more rows.
  constexpr std::size_t least_header = 16;
  const std::size_t size = Compressor{usual_level}.compress(scanlines).size();
  return size - std::min(size, least_header);
}

}  // namespace edkit::render

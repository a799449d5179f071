#include "edkit/render/scanline_encoder.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <mutex>
#include <vector>

#include "edkit/base/parallel.hpp"
#include "edkit/render/compressor.hpp"
#include "edkit/render/filter.hpp"
#include "edkit/render/png_stream.hpp"

namespace edkit::render {
namespace {

constexpr int usual_level = 6;

/// How many rows make up about `pixels`.
int rows_in(std::size_t pixels, Size size) {
  return static_cast<int>(
      std::clamp<std::size_t>(pixels / to_size(size.width), 1, to_size(size.height)));
}

/// Paints rows from `top` down, as far as the picture goes.
Rows paint_rows(const Picture& picture, int top, int count, std::vector<Rgba>& storage) {
  const int above = std::min(top, 1);
  const std::size_t width = to_size(picture.size().width);
  const std::span<const Rgba> pixels =
      picture.rows(top - above, above + std::min(count, picture.size().height - top), storage);
  return {width, pixels.first(to_size(above) * width), pixels.subspan(to_size(above) * width)};
}

/// Paints and filters in pieces that stay in the cache.
void append_rows(const Picture& picture, int top, int count, const PixelFormat& format,
                 Filter filter, Bytes& out, std::vector<Rgba>& storage) {
  const int step = std::max(rows_in(1 << 17, picture.size()), rows_in(1 << 20, picture.size()) / 4);
  const int end = std::min(top + count, picture.size().height);
  for (int y = top; y < end; y += step) {
    append_scanlines(paint_rows(picture, y, std::min(step, end - y), storage), format, filter, out);
  }
}

PixelFormat find_format(const Picture& picture, unsigned threads) {
  const int step = rows_in(1 << 18, picture.size());
  std::mutex mutex;
  ColorCensus whole;
  const auto count_band = [&](std::size_t band) {
    std::unique_lock lock{mutex};
    ColorCensus part = whole;
    lock.unlock();
    if (part.is_settled()) return;
    std::vector<Rgba> storage;
    part.add(paint_rows(picture, static_cast<int>(band) * step, step, storage).pixels);
    lock.lock();
    whole.merge(part);
  };
  parallel_for(to_size(image::ceil_div(picture.size().height, step)), threads, count_band);
  return whole.format();
}

struct Recipe {
  const PixelFormat* format;
  Filter filter;
};

/// No filter suits all art: hand-drawn pixels repeat and do best with none, and shading does not.
/// So each recipe is tried on a sample, which is all of a small picture.
Recipe best_recipe(const Picture& picture, std::span<const Recipe> recipes, bool thorough) {
  constexpr int spots = 4;
  const Size size = picture.size();
  const std::size_t share = thorough ? size.area() / 4 : size.area() / 32;
  const int count = rows_in(std::clamp<std::size_t>(share, 1 << 14, 1 << 19) / spots, size);
  const int spacing = std::max(count, size.height / spots);

  std::vector<Bytes> samples(recipes.size());
  std::vector<Rgba> storage;
  std::size_t sampled_pixels = 0;
  for (int top = (spacing - count) / 2; top < size.height; top += spacing) {
    const Rows rows = paint_rows(picture, top, count, storage);
    sampled_pixels += rows.pixels.size();
    for (std::size_t i = 0; i < recipes.size(); ++i) {
      append_scanlines(rows, *recipes[i].format, recipes[i].filter, samples[i]);
    }
  }
  Compressor compressor{thorough ? usual_level : 2};
  std::vector<std::size_t> costs;
  for (std::size_t i = 0; i < recipes.size(); ++i) {
    costs.push_back((compressor.compress(samples[i]).size() * size.area() / sampled_pixels) +
                    palette_cost(*recipes[i].format));
  }
  return recipes[static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin())];
}

int compression_level(std::size_t raw_size, bool small) {
  constexpr std::size_t large = std::size_t{16} << 20;
  if (small) return raw_size < large ? 11 : 9;
  return raw_size < large ? usual_level : 4;
}

class ScanlineBands final : public BandEncoder {
 public:
  ScanlineBands(const Picture& picture, Recipe recipe, int band_height, int level)
      : picture_(&picture), recipe_(recipe), band_height_(band_height), compressor_(level) {}

  Band encode(std::size_t index) override {
    const int top = static_cast<int>(index) * band_height_;
    scanlines_.clear();
    append_rows(*picture_, top, band_height_, *recipe_.format, recipe_.filter, scanlines_, pixels_);
    const bool is_last = top + band_height_ >= picture_->size().height;
    return {is_last ? compressor_.compress(scanlines_) : compressor_.compress_part(scanlines_),
            libdeflate_adler32(1, scanlines_.data(), scanlines_.size()), scanlines_.size()};
  }

 private:
  const Picture* picture_;
  Recipe recipe_;
  int band_height_;
  Compressor compressor_;
  std::vector<Rgba> pixels_;
  Bytes scanlines_;
};

}  // namespace

void encode_scanlines(const Picture& picture, std::optional<PixelFormat> format,
                      const Encoding& encoding, Output& output) {
  if (!format) format = find_format(picture, encoding.threads);
  const PixelFormat direct = PixelFormat::direct(format->is_opaque());
  std::vector<Recipe> recipes{
      {&*format, Filter::none}, {&*format, Filter::up}, {&direct, Filter::adaptive}};
  if (encoding.small) {
    recipes.insert(recipes.end(), {{&*format, Filter::sub}, {&*format, Filter::paeth}});
  }
  const Recipe recipe = best_recipe(picture, recipes, encoding.small);

  constexpr std::size_t band_bytes = std::size_t{2} << 20;
  const Size size = picture.size();
  const std::size_t pixel_size = recipe.format->pixel_size();
  const int band_height = rows_in(band_bytes / pixel_size, size);
  const int level = compression_level(size.area() * pixel_size, encoding.small);
  write_bands(
      {size, recipe.format, to_size(image::ceil_div(size.height, band_height)),
       [&] { return std::make_unique<ScanlineBands>(picture, recipe, band_height, level); }},
      encoding.threads, output);
}

std::size_t ordinary_size(const Picture& picture, int top, int count) {
  std::vector<Rgba> storage;
  Bytes scanlines;
  append_rows(picture, top, count, PixelFormat::direct(false), Filter::adaptive, scanlines,
              storage);
  return Compressor{usual_level}.compress(scanlines).size();
}

}  // namespace edkit::render

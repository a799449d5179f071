#include "edkit/render/picture.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "edkit/base/parallel.hpp"
#include "edkit/render/arrange.hpp"
#include "edkit/render/framing.hpp"
#include "edkit/render/paint/overlay.hpp"
#include "edkit/render/paint/resample.hpp"

namespace edkit::render {
namespace {

map::Map prepare(map::Map map, const Options& options, Diagnostics& diagnostics) {
  map = arrange(std::move(map), options);
  if (options.attributes) add_attribute_overlay(map, diagnostics);
  if (options.grid) add_grid_overlay(map);
  return map;
}

Rgba background_of(const map::Map& map, const Options& options, Diagnostics& diagnostics) {
  if (!options.background && !map.background) {
    diagnostics.warning(Location::in_file(map.name), "no-background",
                        "the map has no background colour, so none is painted");
  }
  const Rgba color = options.background.value_or(map.background.value_or(Rgba{}));
  return color.a == 0 ? Rgba{} : color;
}

/// The largest cell of which an enlarged row takes a few megabytes.
Size largest_cell(Size picture, Size zoom) {
  constexpr int widest = 4096;
  constexpr int pixels_in_row = 1 << 22;
  return {std::clamp(widest / zoom.width, 1, PlacedMap::largest_cell),
          std::clamp(pixels_in_row / picture.width, 1, PlacedMap::largest_cell)};
}

/// How many rows to resample at a time. With few, their sums stay in the cache; but a row of cells
/// that two bands share is painted twice.
int resampled_rows(Size picture) {
  constexpr int most_pixels = 1 << 18;
  return std::clamp(most_pixels / picture.width, 1, 32);
}

}  // namespace

class Picture::ResampledRows final : public CellReader {
 public:
  explicit ResampledRows(const Picture& picture)
      : picture_(&picture),
        resampler_(picture.map_, picture.source_, picture.outline_, picture.background_,
                   picture.size_) {}

  void paint(int top, std::span<Rgba> into) {
    const int width = picture_->size_.width;
    const std::size_t step = Size{width, resampled_rows(picture_->size_)}.area();
    for (std::size_t done = 0; done < into.size(); done += step) {
      const std::span<Rgba> rows = into.subspan(done, std::min(step, into.size() - done));
      const auto height = static_cast<int>(rows.size() / to_size(width));
      resampler_.paint({{0, top, width, height}, rows});
      top += height;
    }
  }

  Block read(Rect cells) override {
    const std::size_t width = to_size(picture_->size_.width);
    if (picture_->kept_.empty()) {
      storage_.resize(width * to_size(cells.height));
      paint(cells.y, storage_);
      rows_ = storage_;
    } else {
      rows_ = std::span{picture_->kept_}.subspan(width * to_size(cells.y));
    }
    ids_.resize(to_size(cells.height));
    std::iota(ids_.begin(), ids_.end(), 0);
    return {ids_, ids_.size(), ++generation_};
  }

  bool is_opaque(CellId /*cell*/) const override { return false; }

  std::span<const Rgba> pixels(CellId cell) override {
    const std::size_t width = to_size(picture_->size_.width);
    return rows_.subspan(cell * width, width);
  }

 private:
  const Picture* picture_;
  Resampler resampler_;
  std::vector<Rgba> storage_;
  std::span<const Rgba> rows_;
  std::vector<CellId> ids_;
  std::size_t generation_ = 0;
};

Picture::Picture(map::Map map, const Options& options, unsigned threads, Diagnostics& diagnostics)
    : map_(prepare(std::move(map), options, diagnostics)) {
  Rect area = chosen_area(map_, options, diagnostics);
  map_.decode(area, threads);
  if (options.trim) area = trimmed(map_, area, diagnostics);
  size_ = output_size(map_.map(), area.size(), options);
  background_ = background_of(map_.map(), options, diagnostics);

  is_resampled_ = size_.width % area.width != 0 || size_.height % area.height != 0;
  if (is_resampled_) {
    source_ = map_.lattice(area);
    outline_ = map_.outline(area);
    lattice_ = {Rect::at({}, size_), {0, 0, size_.width, 1}};
    keep_resampled(threads);
  } else {
    zoom_ = {size_.width / area.width, size_.height / area.height};
    lattice_ = map_.lattice(area, largest_cell(size_, zoom_));
  }
}

void Picture::keep_resampled(unsigned threads) {
  constexpr std::size_t most_pixels = std::size_t{2048} * 2048;
  if (size_.area() > most_pixels) return;
  kept_.resize(size_.area());
  const int rows = resampled_rows(size_);
  const std::size_t band = Size{size_.width, rows}.area();
  const std::size_t count = image::ceil_div(kept_.size(), band);
  std::vector<std::optional<ResampledRows>> painters(std::clamp<std::size_t>(threads, 1, count));
  parallel_for(count, threads, [&](std::size_t index, unsigned thread) {
    if (!painters[thread]) painters[thread].emplace(*this);
    const std::span<Rgba> rest = std::span{kept_}.subspan(index * band);
    painters[thread]->paint(static_cast<int>(index) * rows,
                            rest.first(std::min(band, rest.size())));
  });
}

std::unique_ptr<CellReader> Picture::reader() const {
  if (is_resampled_) return std::make_unique<ResampledRows>(*this);
  return std::make_unique<Compositor>(map_, lattice_, background_);
}

}  // namespace edkit::render

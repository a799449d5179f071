#include "edkit/render/picture.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "edkit/base/parallel.hpp"
#include "edkit/render/paint/resample.hpp"

namespace edkit::render {
namespace {

/// Limits a cell's size, so that an enlarged row of cells takes only a few megabytes.
Size largest_cell(Size picture, Size zoom) {
  constexpr int widest = 4096;
  constexpr int pixels_in_row = 1 << 22;
  return {std::clamp(widest / zoom.width, 1, PlacedMap::largest_cell),
          std::clamp(pixels_in_row / picture.width, 1, PlacedMap::largest_cell)};
}

/// How many rows to resample at a time. With few rows, the sums stay in the cache; but a row of
/// cells that two bands share is painted twice.
int resampled_rows(Size picture) {
  constexpr int most_pixels = 1 << 18;
  return std::clamp(most_pixels / picture.width, 1, 32);
}

}  // namespace

class Picture::ResampledRows final : public CellReader {
 public:
  explicit ResampledRows(const Picture& picture)
      : picture_(&picture),
        resampler_(*picture.map_, picture.source_, picture.outline_, picture.framing_.background,
                   picture.framing_.size) {}

  /// Paints rows of the window, from `top` down.
  void paint(int top, std::span<Rgba> into) {
    const Rect window = picture_->window_;
    const std::size_t width = to_size(window.width);
    const std::size_t step = width * to_size(resampled_rows(window.size()));
    for (int y = window.y + top; !into.empty();) {
      const std::span<Rgba> rows = into.first(std::min(step, into.size()));
      const auto height = static_cast<int>(rows.size() / width);
      resampler_.paint({{window.x, y, window.width, height}, rows});
      y += height;
      into = into.subspan(rows.size());
    }
  }

  Block read(Rect cells) override {
    const std::size_t width = to_size(picture_->window_.width);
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
    const std::size_t width = to_size(picture_->window_.width);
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

Picture::Picture(const PlacedMap& map, const Framing& framing, Rect window, unsigned threads)
    : map_(&map), framing_(framing), window_(window) {
  if (framing.is_resampled()) {
    lattice_ = {Rect::at({}, size()), {0, 0, window.width, 1}};
    prepare_resampling();
    keep_resampled(threads);
  } else {
    zoom_ = {framing.size.width / framing.area.width, framing.size.height / framing.area.height};
    lattice_ = map.lattice(framing.source_of(window), largest_cell(size(), zoom_));
  }
}

Picture::Picture(const PlacedMap& map, const Picture& like)
    : map_(&map),
      framing_(like.framing_),
      window_(like.window_),
      lattice_(like.lattice_),
      zoom_(like.zoom_) {
  if (!framing_.is_resampled()) return;
  prepare_resampling();
  keep_resampled(1);
}

void Picture::prepare_resampling() {
  source_ = map_->lattice(framing_.area);
  const Rect needed = framing_.source_of(window_);
  for (const Rect rect : map_->outline(needed)) {
    if (const Rect part = intersection(rect, needed); !part.empty()) outline_.push_back(part);
  }
}

void Picture::keep_resampled(unsigned threads) {
  constexpr std::size_t most_pixels = std::size_t{2048} * 2048;
  if (size().area() > most_pixels) return;
  kept_.resize(size().area());
  const int rows = resampled_rows(size());
  const std::size_t band = Size{window_.width, rows}.area();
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
  if (framing_.is_resampled()) return std::make_unique<ResampledRows>(*this);
  return std::make_unique<Compositor>(*map_, lattice_, framing_.background);
}

}  // namespace edkit::render

#include "edkit/render/picture.hpp"

#include <algorithm>
#include <utility>

#include "edkit/base/parallel.hpp"
#include "edkit/render/arrange.hpp"
#include "edkit/render/paint/overlay.hpp"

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

}  // namespace

Picture::Picture(map::Map map, const Options& options, Diagnostics& diagnostics)
    : painter_(prepare(std::move(map), options, diagnostics)),
      frame_(frame(painter_, options, diagnostics)),
      background_(background_of(painter_.map(), options, diagnostics)) {}

void Picture::paint(int top, std::span<Rgba> into) const {
  const Rect band{0, top, size().width, static_cast<int>(into.size() / to_size(size().width))};
  if (size() == area().size()) {
    painter_.paint({band.moved(area().origin()), into}, background_);
  } else {
    paint_resized({band, into});
  }
}

void Picture::paint_resized(Canvas canvas) const {
  constexpr int window_pixels = 1 << 18;
  const int window_height = std::max(1, window_pixels / area().width);
  const auto end = static_cast<int>(image::ceil_div<std::int64_t>(
      std::int64_t{canvas.area.bottom()} * area().height, size().height));
  std::vector<Rgba> storage;
  Canvas window;
  const Resampler::Rows source = [&](int row) {
    const int y = area().y + row;
    if (!window.area.contains(Point{area().x, y})) {
      window = Canvas::in(storage, {area().x, y, area().width, std::min(window_height, end - row)});
      painter_.paint(window, background_);
    }
    return window.row(y);
  };
  Resampler resampler{area().size(), size()};
  for (int y = canvas.area.y; y < canvas.area.bottom(); ++y) {
    resampler.make_row(y, source, canvas.row(y));
  }
}

std::span<const Rgba> Picture::rows(int top, int count, std::vector<Rgba>& storage) const {
  const Rect band{0, top, size().width, count};
  if (!kept_.empty()) {
    return std::span{kept_}.subspan(to_size(top) * to_size(band.width), band.size().area());
  }
  const std::span<Rgba> pixels = Canvas::in(storage, band).pixels;
  paint(top, pixels);
  return pixels;
}

void Picture::keep_if_reduced(unsigned threads) {
  constexpr std::size_t most_pixels = std::size_t{2048} * 2048;
  if (size().area() >= area().size().area() || size().area() > most_pixels) return;
  constexpr int band_height = 32;
  const Canvas whole = Canvas::in(kept_, Rect::at({}, size()));
  parallel_for(
      to_size(image::ceil_div(size().height, band_height)), threads, [&](std::size_t band) {
        const int top = static_cast<int>(band) * band_height;
        paint(top, whole.run({0, top}, std::min(band_height, size().height - top) * size().width));
      });
}

}  // namespace edkit::render

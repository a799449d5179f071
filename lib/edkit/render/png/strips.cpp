#include "edkit/render/png/strips.hpp"

#include <algorithm>

#include "edkit/base/vectorized.hpp"
#include "edkit/render/paint/resample.hpp"

namespace edkit::render {
namespace {

constexpr std::size_t strip_padding = 32;

EDKIT_VECTORIZED void subtract_above(ByteView rows, std::size_t width,
                                     std::uint8_t* __restrict into) {
  std::copy_n(rows.begin(), width, into);
  for (std::size_t i = width; i < rows.size(); ++i) {
    into[i] = static_cast<std::uint8_t>(rows[i] - rows[i - width]);
  }
}

}  // namespace

std::span<const Rgba> StripCutter::zoomed(std::span<const Rgba> pixels, Size size) {
  const Size zoom = mosaic_->zoom();
  if (zoom == Size{1, 1}) return pixels;
  const Canvas large =
      Canvas::in(zoomed_, {0, 0, size.width * zoom.width, size.height * zoom.height});
  for (int y = 0; y < large.area.height; ++y) {
    widen(pixels.subspan(to_size(y / zoom.height * size.width), to_size(size.width)), zoom.width,
          large.row(y));
  }
  return large.pixels;
}

Strips StripCutter::cut(CellId cell, Bytes& storage) {
  const Size size = mosaic_->atlas().size(cell);
  const std::span<const Rgba> pixels = zoomed(mosaic_->atlas().pixels(cell, composited_), size);
  unfiltered_.resize(pixels.size() * format_->pixel_size());
  format_->convert(pixels, unfiltered_.data());

  const std::size_t width = to_size(size.width * mosaic_->zoom().width) * format_->pixel_size();
  storage.resize(unfiltered_.size() + (2 * strip_padding));
  subtract_above(unfiltered_, width, &storage[strip_padding]);
  return {&storage[strip_padding], width, to_size(size.height * mosaic_->zoom().height)};
}

}  // namespace edkit::render

#include "edkit/render/paint/painter.hpp"

#include <utility>

#include "edkit/base/vectorized.hpp"

namespace edkit::render {
namespace {

EDKIT_VECTORIZED void fill_pixels(std::span<Rgba> pixels, Rgba color) {
  const std::uint32_t word = image::word_of(color);
  for (Rgba& pixel : pixels) image::set_word(pixel, word);
}

}  // namespace

Painter::Painter(map::Map map) : map_(std::make_unique<map::Map>(std::move(map))) {
  for (const map::Layer& layer : map_->layers) layers_.push_back(place(*map_, layer));
}

void Painter::paint(Canvas canvas, Rgba background) const {
  fill_pixels(canvas.pixels, background);
  for (const auto& layer : layers_) {
    layer->visit(canvas.area, [&](const Stamp& stamp) { stamp.draw(canvas, layer->shade()); });
  }
}

}  // namespace edkit::render

#include "edkit/render/render.hpp"

#include <algorithm>
#include <utility>

#include "edkit/image/decode.hpp"
#include "edkit/render/animation.hpp"
#include "edkit/render/picture.hpp"
#include "edkit/render/png/encoder.hpp"

namespace edkit::render {
namespace {

/// Trimming cuts off the margins that are clear at every step. A still picture has no steps.
Rect trimmed_area(Strips& strips, const Timeline& timeline, const Options& options,
                  Diagnostics& diagnostics) {
  if (!options.trim) return strips.area();
  Rect visible;
  strips.for_each_area([&](const PlacedMap& map, Rect area) {
    if (timeline.times.empty()) visible = enclosing(visible, visible_area(map, area));
    for (const std::uint64_t time : timeline.times) {
      visible = enclosing(visible, visible_area(*still_of(map, time), area));
    }
  });
  if (!visible.empty()) return visible;
  diagnostics.warning(Location::in_file(strips.map().name), "empty-picture",
                      "nothing is drawn, so one pixel is left");
  return Rect::at(strips.area().origin(), {1, 1});
}

PixelFormat format_of_strips(Strips& strips, const Framing& framing, const Encoding& encoding) {
  // A minimap seldom fits a palette, and finding out would paint it twice.
  if (framing.is_resampled()) return PixelFormat::direct(framing.background.a == 255);
  ColorCensus colors;
  strips.for_each(framing, framing.whole(), [&](const SharedMap& map, Rect part) {
    if (colors.is_settled()) return;
    const Picture picture = picture_of(map, framing, part, encoding.threads);
    colors.merge(Encoder{picture, encoding}.count_colors());
  });
  return colors.format_for(framing.size);
}

void write_still(Strips& strips, const Framing& framing, const Encoding& encoding, Output& output) {
  std::optional<PixelFormat> format;
  if (!strips.is_single()) format = format_of_strips(strips, framing, encoding);
  std::optional<image::PngWriter> writer;
  strips.for_each(framing, framing.whole(), [&](const SharedMap& map, Rect part) {
    const Picture picture = picture_of(map, framing, part, encoding.threads);
    const bool is_last = part.bottom() == framing.size.height;
    Encoder encoder{picture, encoding, is_last};
    if (!format) format = encoder.count_colors().format_for(framing.size);
    const auto stored = image::PngFormat::of(format->pixel_size);
    if (!writer) writer.emplace(framing.size, stored, format->palette, output);
    encoder.encode(*format, *writer);
    if (is_last) writer->finish();
  });
}

void copy_pixels(const Picture& picture, Point to, image::Image& image) {
  const Lattice& lattice = picture.lattice;
  const Size zoom = picture.zoom;
  const auto copy_cell = [&](Point cell, std::span<const Rgba> pixels) {
    const Rect part = lattice.visible_part(cell);
    const Point corner = lattice.box_of(cell).origin() - lattice.area().origin();
    for (int y = part.y * zoom.height; y < part.bottom() * zoom.height; ++y) {
      const auto row = pixels.subspan(to_size((y / zoom.height * lattice.cell().width) + part.x),
                                      to_size(part.width));
      Rgba* into =
          &image.at(to.x + ((corner.x + part.x) * zoom.width), to.y + (corner.y * zoom.height) + y);
      if (zoom.width == 1) {
        std::ranges::copy(row, into);
      } else {
        for (const Rgba pixel : row) into = std::fill_n(into, zoom.width, pixel);
      }
    }
  };
  const auto reader = picture.reader();
  for (int row = 0; row < lattice.size().height; ++row) {
    for (int column = 0; const CellId id : reader->read({0, row, lattice.size().width, 1}).ids) {
      copy_cell({column++, row}, reader->pixels(id));
    }
  }
}

}  // namespace

Summary write_png(map::Map map, const Options& options, const Encoding& encoding, Output& output,
                  Diagnostics& diagnostics) {
  Strips strips{std::move(map), options, encoding.threads, diagnostics};
  const Timeline timeline = options.animate ? timeline_of(strips, options) : Timeline{};
  const Rect area = trimmed_area(strips, timeline, options, diagnostics);
  const Framing framing = framing_of(strips.map(), area, options, diagnostics);
  if (options.animate)
    return {framing.size, write_animation(strips, framing, timeline, encoding, output)};
  write_still(strips, framing, encoding, output);
  return {framing.size};
}

Bytes encode_png(const image::Image& image) {
  image::MemoryOutput output;
  const Rect bounds = image.bounds();
  const std::shared_ptr<const image::Image> unowned{std::shared_ptr<void>{}, &image};
  Diagnostics none;
  write_png(
      {.tiles = {{unowned, bounds}}, .layers = {{.content = map::ImageLayer{}}}, .bounds = bounds},
      {}, {}, output, none);
  return std::move(output.bytes);
}

image::Image draw_image(map::Map map, Options options, Diagnostics& diagnostics) {
  options.animate = false;
  Strips strips{std::move(map), options, 1, diagnostics};
  const Rect area = trimmed_area(strips, {}, options, diagnostics);
  const Framing framing = framing_of(strips.map(), area, options, diagnostics);
  image::Image image{image::check_size(to_size(framing.size.width), to_size(framing.size.height),
                                       Location::in_file(strips.map().name))};
  strips.for_each(framing, framing.whole(), [&](const SharedMap& placed, Rect part) {
    copy_pixels(picture_of(placed, framing, part, 1), part.origin(), image);
  });
  return image;
}

}  // namespace edkit::render

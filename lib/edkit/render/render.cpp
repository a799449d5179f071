#include "edkit/render/render.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "edkit/base/limits.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/render/map_encoder.hpp"
#include "edkit/render/scanline_encoder.hpp"

namespace edkit::render {
namespace {

/// Up to here the general path takes about as long as starting the program, and packs better.
constexpr std::size_t small_picture = std::size_t{256} * 256;

constexpr std::size_t atlas_budget = 16 * limits::mebibyte;
constexpr std::size_t codebook_budget = 28 * limits::mebibyte;

/// The map-driven path cannot see what repeats inside cells, so on art with few repeated tiles it
/// may lose even to an ordinary PNG writer. A few scanlines are encoded both ways to find out.
bool packs_well(const MapEncoder& encoder, const Picture& picture, const PixelFormat& format) {
  // A palette normally wins by far, so a rough measure will do, with a wide margin.
  const int pixels = format.is_indexed() ? 2048 : 12288;
  const std::size_t percent = format.is_indexed() ? 70 : 98;
  const MapEncoder::Trial trial = encoder.try_scanlines(std::max(1, pixels / picture.size().width));
  return 100 * trial.size <= percent * ordinary_size(picture, trial.top, trial.count);
}

}  // namespace

Summary write_png(map::Map map, const Options& options, const Encoding& encoding, Output& output,
                  Diagnostics& diagnostics) {
  Picture picture{std::move(map), options, diagnostics};
  std::optional<PixelFormat> format;
  if (!encoding.small && picture.size().area() > small_picture) {
    if (const std::optional<Mosaic> mosaic = Mosaic::survey(picture, atlas_budget)) {
      format = mosaic->atlas().format_for(mosaic->shown());
      const MapEncoder encoder{*mosaic, *format, codebook_budget, encoding.threads};
      if (encoder.is_ready() && packs_well(encoder, picture, *format)) {
        encoder.write(encoding.threads, output);
        return {picture.size(), true};
      }
    }
  }
  picture.keep_if_reduced(encoding.threads);
  encode_scanlines(picture, std::move(format), encoding, output);
  return {picture.size(), false};
}

image::Image draw_image(map::Map map, const Options& options, Diagnostics& diagnostics) {
  const Location where = Location::in_file(map.name);
  const Picture picture{std::move(map), options, diagnostics};
  image::Image image{
      image::check_size(to_size(picture.size().width), to_size(picture.size().height), where)};
  picture.paint(0, image.pixels());
  return image;
}

}  // namespace edkit::render

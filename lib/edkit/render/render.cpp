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
  // Enough to fill DEFLATE's window one and a half times, as RGBA.
  constexpr int pixels_per_spot = 12288;
  constexpr std::size_t pixels_for_one_more_spot = 1 << 23;
  const std::size_t spots = 1 + (picture.size().area() / pixels_for_one_more_spot);
  const int count = image::ceil_div(pixels_per_spot, picture.size().width);
  std::uint64_t own = 0;
  std::uint64_t ordinary = 0;
  for (const MapEncoder::Trial& trial :
       encoder.try_scanlines(std::min<std::size_t>(spots, 3), count)) {
    own += trial.weight * trial.size;
    ordinary += trial.weight * ordinary_size(picture, trial.top, trial.count);
  }
  // A palette normally wins by far, so there is room for a wide margin.
  return 100 * own <= (format.is_indexed() ? 55 : 98) * ordinary;
}

/// Size counts for more than time until the wait is long. A picture that has a grid comes here for
/// the sake of its size, so it gets more patience.
Effort effort_for(Size size, bool has_grid) {
  const std::size_t most_pixels = has_grid ? std::size_t{8192} * 8192 : std::size_t{2048} * 1536;
  return size.area() <= most_pixels ? Effort::usual : Effort::quick;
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
  const Effort effort =
      encoding.small ? Effort::thorough : effort_for(picture.size(), format.has_value());
  picture.keep_if_reduced(encoding.threads);
  if (!format) format = find_format(picture, encoding.threads);
  encode_scanlines(picture, *format, effort, encoding.threads, output);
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

#include "edkit/render/render.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "edkit/base/limits.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/render/png/map_encoder.hpp"
#include "edkit/render/png/scanline_encoder.hpp"

namespace edkit::render {
namespace {

/// Up to here the general path takes about as long as starting the program, and packs better.
constexpr std::size_t small_picture = std::size_t{256} * 256;
/// Past these, the general path hurries: see `effort_for`.
constexpr std::size_t large_picture = std::size_t{2048} * 1536;
constexpr std::size_t huge_picture = std::size_t{8192} * 8192;

constexpr std::size_t atlas_budget = 16 * limits::mebibyte;
constexpr std::size_t codebook_budget = 28 * limits::mebibyte;

struct Comparison {
  double relative_size;
  double bits_per_pixel;
};

/// Encodes some scanlines by the map and as an ordinary PNG writer would.
Comparison compare(const MapEncoder& encoder, const Picture& picture, std::size_t spots,
                   Effort effort) {
  // As RGBA, half of DEFLATE's window for a glance, and one and a half for a close look.
  const int pixels_per_spot = effort == Effort::quick ? 4096 : 12288;
  const int width = picture.size().width;
  std::uint64_t own = 0;
  std::uint64_t ordinary = 1;
  std::uint64_t pixels = 0;
  for (const auto& trial : encoder.try_scanlines(spots, image::ceil_div(pixels_per_spot, width))) {
    own += trial.weight * trial.size;
    ordinary += trial.weight * ordinary_size(picture, trial.top, trial.count, effort);
    pixels += trial.weight * Size{width, trial.count}.area();
  }
  return {static_cast<double>(own) / static_cast<double>(ordinary),
          static_cast<double>(8 * own) / static_cast<double>(pixels)};
}

/// The map-driven path cannot see what repeats inside cells, so on art with few repeated tiles it
/// may lose even to an ordinary PNG writer. The bounds leave room for the error of a small sample.
bool packs_well(const MapEncoder& encoder, const Picture& picture, const PixelFormat& format) {
  // On busy art a glance is enough. A palette normally wins there by far; without one, the general
  // path would do little better on a huge picture, since it would be in a hurry too.
  if (format.is_indexed()) {
    const Comparison glance = compare(encoder, picture, 1, Effort::quick);
    if (glance.bits_per_pixel >= 0.5 && glance.relative_size <= 0.4) return true;
  } else {
    const Comparison glance = compare(encoder, picture, 3, Effort::usual);
    const double bound = picture.size().area() > huge_picture ? 1.15 : 0.92;
    if (glance.relative_size > bound) return false;
    if (glance.bits_per_pixel >= 2) return true;
  }
  return compare(encoder, picture, 8, Effort::usual).relative_size <= 0.7;
}

/// Size counts for more than time until the wait is long, or unless a palette has won that race
/// already. A picture that has a grid is here for the sake of its size, so it gets more patience.
Effort effort_for(const Picture& picture, const PixelFormat& format, bool has_grid) {
  const std::size_t pixels = picture.size().area();
  if (format.is_indexed()) return pixels <= small_picture ? Effort::usual : Effort::quick;
  return pixels <= (has_grid ? huge_picture : large_picture) ? Effort::usual : Effort::quick;
}

/// Returns how it wrote the picture, or nothing if the picture is not one for this path.
std::optional<Method> write_by_cells(const Picture& picture, unsigned threads, Output& output) {
  if (picture.size().area() <= small_picture) return std::nullopt;
  const std::optional<Mosaic> mosaic = Mosaic::survey(picture, atlas_budget);
  if (!mosaic) return std::nullopt;
  const PixelFormat format = mosaic->atlas().format_for(mosaic->shown());
  const MapEncoder encoder{*mosaic, format, codebook_budget, threads};
  if (!encoder.is_ready()) return std::nullopt;

  if (packs_well(encoder, picture, format)) {
    encoder.write(threads, output);
    return Method::map_driven;
  }
  // A second try paints at least one whole row of cells.
  constexpr std::size_t most_pixels_in_row = std::size_t{1} << 21;
  if (Size{picture.size().width, mosaic->cell_size().height}.area() > most_pixels_in_row) {
    return std::nullopt;
  }
  encoder.write(threads, output, effort_for(picture, format, true));
  return Method::mixed;
}

}  // namespace

Summary write_png(map::Map map, const Options& options, const Encoding& encoding, Output& output,
                  Diagnostics& diagnostics) {
  Picture picture{std::move(map), options, diagnostics};
  if (!encoding.small) {
    if (const auto method = write_by_cells(picture, encoding.threads, output)) {
      return {picture.size(), *method};
    }
  }
  picture.keep_if_reduced(encoding.threads);
  const PixelFormat format = find_format(picture, encoding.threads);
  const Effort effort = encoding.small ? Effort::thorough : effort_for(picture, format, false);
  encode_scanlines(picture, format, effort, encoding.threads, output);
  return {picture.size(), Method::general};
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

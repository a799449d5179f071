#pragma once

#include <cstdint>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/disk.hpp"
#include "edkit/image/image.hpp"
#include "edkit/map/map.hpp"
#include "edkit/render/options.hpp"

/// Draws a `Map`. `arrange` and the overlays turn it into plain layers, `Painter` draws any
/// rectangle of those, and `Picture` frames and resizes them. Two paths lead from there to a PNG:
/// `MapEncoder` works on the cells of a grid, and `ScanlineEncoder` on the pixels of any picture.
///
/// A layer that does not exist, or a picture that is empty or past the limits, is an `InputError`.
namespace edkit::render {

enum class Method : std::uint8_t {
  map_driven,
  general,
  /// Whichever packs each band better.
  mixed,
};

/// What `write_png` did.
struct Summary {
  image::Size size;
  Method method = Method::general;
};

/// Never holds the whole of a large picture. It leaves `output` open.
Summary write_png(map::Map map, const Options& options, const Encoding& encoding, Output& output,
                  Diagnostics& diagnostics);

/// The same pixels in memory, within `limits::image_pixels`.
image::Image draw_image(map::Map map, const Options& options, Diagnostics& diagnostics);

}  // namespace edkit::render

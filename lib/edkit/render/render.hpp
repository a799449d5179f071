#pragma once

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/disk.hpp"
#include "edkit/image/image.hpp"
#include "edkit/map/map.hpp"
#include "edkit/render/options.hpp"

/// Draws a `Map`:
///
/// 1. `arrange` turns the map into plain layers, and lets a format such as Aseprite's blend its
///    own. `Strips` joins the maps of a world, a few at a time.
/// 2. `PlacedMap` gives each tile its place, and decodes the tiles that the picture shows.
/// 3. `Compositor` cuts the tiles along one lattice, and numbers the distinct cells. For a minimap,
///    `Resampler` averages the cells.
/// 4. `Encoder` compresses bands of cells, and `PngWriter` writes the bands.
///
/// An animated picture goes through steps 2 to 4 for each rectangle that changes.
///
/// A layer that does not exist, a damaged sheet, or a picture that is empty or past the limits is
/// an `InputError`.
namespace edkit::render {

/// What `write_png` did.
struct Summary {
  image::Size size;
  std::size_t frames = 1;
};

/// Never holds the whole of a large picture. Leaves `output` open.
Summary write_png(map::Map map, const Options& options, const Encoding& encoding, Output& output,
                  Diagnostics& diagnostics);

/// An image that is not empty, as a PNG in the smallest pixel format.
Bytes encode_png(const image::Image& image);

/// The pixels of `write_png` in memory, never animated and within `limits::image_pixels`.
image::Image draw_image(map::Map map, Options options, Diagnostics& diagnostics);

}  // namespace edkit::render

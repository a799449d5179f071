#pragma once

#include <vector>

#include "edkit/base/bytes.hpp"
#include "edkit/base/location.hpp"
#include "edkit/image/color.hpp"

/// The palettes and indices of image files, for work in which equal colours are not equal pixels.
namespace edkit::image {

using Palette = std::vector<Rgba>;

/// That of an indexed PNG, GIF, BMP, PCX or Aseprite file, in which a clear entry keeps its colour.
/// Empty for any other file.
Palette palette_of(ByteView file, const Location& where);

/// A byte for each pixel of a file that has a palette, top row first. Throws as `decode`.
Bytes decode_indices(ByteView file, const Location& where);

}  // namespace edkit::image

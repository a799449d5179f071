#pragma once

#include <span>

#include "edkit/base/diagnostics.hpp"
#include "edkit/render/options.hpp"
#include "edkit/render/paint/placed_map.hpp"

/// Which pixels of a map make the picture, and how large the picture comes out. A picture that
/// would be empty or past the limits is an `InputError`.
namespace edkit::render {

/// How an area of a map becomes a picture.
struct Framing {
  Rect area;
  Size size;
  Rgba background;

  Rect whole() const { return Rect::at({}, size); }
  /// Otherwise each pixel of the map becomes a whole number of the picture's.
  bool is_resampled() const {
    return size.width % area.width != 0 || size.height % area.height != 0;
  }
  /// The map's pixels that make a rectangle of the picture.
  Rect source_of(Rect window) const;
};

/// The map's pixels that the options' extent, view and region choose.
Rect chosen_area(const PlacedMap& placed, const Options& options, Diagnostics& diagnostics);
/// The smallest rectangle that holds all the visible pixels in `part` of a cell or an image.
Rect visible_pixels(std::span<const Rgba> cell, int width, Rect part);
/// The smallest rectangle that holds what a decoded map draws on `area`.
Rect visible_area(const PlacedMap& map, Rect area);
Framing framing_of(const map::Map& map, Rect area, const Options& options,
                   Diagnostics& diagnostics);
/// A width in the map's pixels that keeps lines as wide in a shrunken picture as in any other.
double line_width_for(const map::Map& map, const Options& options);

/// A rectangle of a framed map, which must be decoded. Unless the map is resampled, the window's
/// edges lie between the map's pixels. Pictures that are to be compared need the same `lattice`.
Picture picture_of(const SharedMap& map, const Framing& framing, Rect window, unsigned threads,
                   const Lattice* lattice = nullptr);
/// The part of `picture_of` that handles a resampled map.
Picture resampled_picture(const SharedMap& map, const Framing& framing, Rect window,
                          unsigned threads);

}  // namespace edkit::render

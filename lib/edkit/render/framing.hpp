#pragma once

#include "edkit/base/diagnostics.hpp"
#include "edkit/render/options.hpp"
#include "edkit/render/paint/placed_map.hpp"

/// Which pixels of a map make the picture, and how large it comes out. A picture that would be
/// empty or past the limits is an `InputError`.
namespace edkit::render {

/// After the extent, the view and the region.
Rect chosen_area(const PlacedMap& map, const Options& options, Diagnostics& diagnostics);
/// Without its clear margins. The map is decoded.
Rect trimmed(const PlacedMap& map, Rect area, Diagnostics& diagnostics);
Size output_size(const map::Map& map, Size area, const Options& options);

}  // namespace edkit::render

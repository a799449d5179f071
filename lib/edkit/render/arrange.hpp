#pragma once

#include "edkit/map/map.hpp"
#include "edkit/render/options.hpp"

namespace edkit::render {

/// The map as the options show it: the chosen layers and objects with no groups left, each where
/// the camera sees it, and then the overlays. The animations are stopped at their frames, unless
/// the picture is animated. A name that the map lacks chooses nothing.
map::Map arrange(map::Map map, const Options& options);

}  // namespace edkit::render

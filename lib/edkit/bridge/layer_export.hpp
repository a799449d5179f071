#pragma once

#include <cstdint>

#include "edkit/bridge/tileset_export.hpp"
#include "edkit/scene/scene.hpp"
#include "edkit/tiled/element.hpp"

namespace edkit::bridge {

/// The grid of the map that a scene becomes.
struct MapGrid {
  image::Size tile;
  image::Size cells;
};

/// A tile layer if the layer has the map's tile size, and otherwise a layer of tile objects, which
/// take their ids from `next_object_id`. The layer's map exists.
tiled::Element export_layer(const scene::Layer& layer, const scene::Scene& scene, MapGrid grid,
                            TilesetExport& tilesets, std::int64_t& next_object_id, Files& files,
                            Diagnostics& diagnostics);

}  // namespace edkit::bridge

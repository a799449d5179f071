#pragma once

#include <optional>

#include "edkit/bridge/bitmap_import.hpp"
#include "edkit/bridge/import.hpp"

namespace edkit::bridge {

/// Whether a layer becomes one of the scene's: a tile layer that has tiles or came from a scene, or
/// an object layer that stands for a layer of another tile size.
bool is_scene_layer(const tiled::Layer& layer);

void leave_empty_layer(const tiled::Layer& layer, Losses& losses);

/// The layer's map, sheet and scroll; the caller sets its index and parallax. Empty after a loss
/// that leaves nothing of it.
std::optional<scene::Layer> import_layer(const tiled::Layer& layer, NoteReader& notes,
                                         Import& import, BitmapImport& bitmaps);

}  // namespace edkit::bridge

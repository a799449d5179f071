#pragma once

#include "edkit/bridge/bitmap_import.hpp"
#include "edkit/bridge/import.hpp"

namespace edkit::bridge {

/// Adds the prefabs that the map's notes list to the scene.
void import_prefabs(NoteReader& map_notes, Import& import);

/// Adds a tile object, or a point with a class, to the scene; and its prefab, if that is new.
/// `shift` goes from the object's coordinates to the scene's.
void import_object(const tiled::Object& object, map::Vector shift, Import& import,
                   BitmapImport& bitmaps);

}  // namespace edkit::bridge

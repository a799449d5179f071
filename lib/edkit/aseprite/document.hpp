#pragma once

#include "edkit/tiled/foreign/context.hpp"

/// Aseprite's files as maps: see edkit-aseprite(5). They are read in `image/aseprite`.
namespace edkit::aseprite {

/// A layer of the sprite is a layer of the map. For a drawing, the chosen layers come composited by
/// Aseprite's rules, in the topmost of them, unless they are plain tilemaps. A fault is an
/// `InputError`.
tiled::Document read_document(const Path& file, const tiled::ForeignContext& context,
                              Diagnostics& diagnostics);

}  // namespace edkit::aseprite

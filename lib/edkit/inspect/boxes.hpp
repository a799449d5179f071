#pragma once

#include "edkit/map/vector.hpp"
#include "edkit/scene/scene.hpp"
#include "edkit/tiled/document.hpp"

namespace edkit::inspect {

using map::Box;

/// Around all that the object covers, scaled and turned as it is drawn.
Box box_of(const scene::Object& object);
/// The same, without the offset of its layer.
Box box_of(const tiled::Object& object, const tiled::Document& document);

}  // namespace edkit::inspect

#pragma once

#include <string>
#include <string_view>

#include "edkit/map/vector.hpp"
#include "edkit/scene/scene.hpp"
#include "edkit/tiled/document.hpp"

namespace edkit::inspect {

using map::Box;

/// Around all that the object covers, scaled and turned as it is drawn.
Box box_of(const scene::Object& object);
/// The same, without the offset of its layer.
Box box_of(const tiled::Object& object, const tiled::Document& document);

/// "object 7 at 16, 32", or for one with no id "the object at 16, 32 in layer 'doors'".
std::string placed_title(const tiled::Object& object, std::string_view layer);

}  // namespace edkit::inspect

#pragma once

#include <string>

#include "edkit/base/files.hpp"
#include "edkit/inspect/contents.hpp"
#include "edkit/tiled/element.hpp"

namespace edkit::inspect {

/// Adds all that an element of a Tiled file says, whether or not edkit knows what it means, under
/// names such as "opacity", "property speed" and "tile 4 > animation > frame #2 > duration". It
/// leaves out the encoding, what can be worked out, and the children that are parts of their own:
/// tilesets, layers and their objects.
void add_element_fields(const tiled::Element& element, const Files& files, Fields& fields);

}  // namespace edkit::inspect

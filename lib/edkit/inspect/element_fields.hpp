#pragma once

#include <cstdint>

#include "edkit/base/files.hpp"
#include "edkit/inspect/contents.hpp"
#include "edkit/tiled/element.hpp"

namespace edkit::inspect {

/// What an attribute that is left out stands for.
enum class Absent : std::uint8_t {
  /// Tiled's default.
  usual,
  /// The value of a template that was not read, so that even the default is worth telling.
  inherited,
};

/// Adds all that an element of a Tiled file says, whether or not edkit knows what it means, under
/// names such as "opacity", "property speed" and "tile 4 > animation > frame #2 > duration". It
/// leaves out the encoding, what can be worked out, and the children that are parts of their own:
/// tilesets, layers and their objects.
void add_element_fields(const tiled::Element& element, const Files& files, Fields& fields,
                        Absent absent = Absent::usual);

}  // namespace edkit::inspect

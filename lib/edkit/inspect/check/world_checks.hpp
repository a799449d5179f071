#pragma once

#include <functional>

#include "edkit/formats/document.hpp"

namespace edkit::inspect {

/// Warns of maps that overlap. `bounds_of` gives the pixels of a map's grid, or nothing if they are
/// not known.
void check_world(const formats::World& world,
                 const std::function<image::Rect(const formats::Entry&)>& bounds_of,
                 Diagnostics& diagnostics);

}  // namespace edkit::inspect

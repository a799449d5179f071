#pragma once

#include "edkit/base/diagnostics.hpp"
#include "edkit/image/image.hpp"
#include "edkit/inspect/diff/marks.hpp"

namespace edkit::inspect {

/// The same part of two maps side by side: that which holds the marks, with a margin. A large part
/// is shrunk. Throws as drawing does.
image::Image before_and_after(map::Map before, map::Map after, const Marks& marks,
                              Diagnostics& diagnostics);

}  // namespace edkit::inspect

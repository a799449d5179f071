#pragma once

#include "edkit/base/diagnostics.hpp"
#include "edkit/render/options.hpp"
#include "edkit/render/paint/painter.hpp"

namespace edkit::render {

/// Which pixels of a map make the picture, and how large it comes out.
struct Frame {
  Rect area;
  Size size;
};

/// A picture that would be empty or past the limits is an `InputError`.
Frame frame(const Painter& painter, const Options& options, Diagnostics& diagnostics);

}  // namespace edkit::render

#pragma once

#include "edkit/base/diagnostics.hpp"
#include "edkit/tiled/element.hpp"
#include "edkit/tiled/syntax/syntax.hpp"

namespace edkit::tiled {

/// Other programs, and old versions of Tiled, spell values in ways that Tiled reads differently in
/// its two syntaxes. This gives each value of a tree read from `syntax` the spelling that means the
/// same in both, so that nothing after the reader meets the others. A bad value stays as it is.
void normalise(Element& element, Syntax syntax, Diagnostics& diagnostics);

}  // namespace edkit::tiled

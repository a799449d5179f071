#pragma once

#include "edkit/base/source.hpp"
#include "edkit/scene/script/words.hpp"

namespace edkit::scene {

/// One word of a script, as it ran.
struct Step {
  /// With all that it read: its arguments, or a whole comment or definition.
  Span text;
  Use use = Use::value;
  /// The `defined_at` of the record that a setter or a closer acted on.
  Span record;
  bool leaves_stacks_empty = true;
};

}  // namespace edkit::scene

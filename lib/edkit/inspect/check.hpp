#pragma once

#include <cstddef>
#include <span>

#include "edkit/formats/library.hpp"

namespace edkit::inspect {

struct Checked {
  std::size_t scenes = 0;
  /// Tiled maps, and `.stm` files that were given by themselves.
  std::size_t maps = 0;
};

/// Reports all that is wrong with projects, scenes and maps, each finding once. Only of a whole
/// project can it say what is unused.
Checked check(std::span<const Path> inputs, image::ImageCache& images,
              const formats::Options& options, Diagnostics& diagnostics);

}  // namespace edkit::inspect

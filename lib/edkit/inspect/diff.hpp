#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "edkit/inspect/contents.hpp"
#include "edkit/inspect/marks.hpp"

namespace edkit::inspect {

/// How much differs.
struct Differences {
  std::size_t cells = 0;
  std::size_t objects = 0;
  /// Layers, tilesets, prefabs and whole scenes that came or went, and their changed values.
  std::size_t others = 0;

  bool any() const { return cells + objects + others > 0; }
  /// "3 cells, 1 object and 0 other things differ".
  std::string summary() const;
};

/// Lists what differs, if anything does, and closes `output`. Where a side has several scenes, they
/// are paired by name. `marks` may be null.
Differences write_diff(std::span<const Entry> before, std::span<const Entry> after, Output& output,
                       Marks* marks);

}  // namespace edkit::inspect

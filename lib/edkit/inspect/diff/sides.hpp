#pragma once

#include <cstddef>
#include <optional>

#include "edkit/inspect/contents_maker.hpp"

namespace edkit::inspect {

/// Two maps in the same terms.
struct Sides {
  Contents before;
  Contents after;
  /// What they describe, for pictures.
  formats::Document old_document;
  formats::Document new_document;
  /// How many things a Tiled map lost in becoming a scene. Each has had a warning.
  std::size_t losses = 0;
};

/// Beside an `.stm` file, a map is only its cells. Otherwise, sides of two kinds both become
/// scenes. Empty after an error.
std::optional<Sides> read_sides(const formats::Entry& before, const formats::Entry& after,
                                formats::Loader& loader, ContentsMaker& maker,
                                Diagnostics& diagnostics);

}  // namespace edkit::inspect

#pragma once

#include <cstdint>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/image/image.hpp"
#include "edkit/inspect/contents.hpp"

namespace edkit::inspect {

enum class Change : std::uint8_t { removed, added, changed };

std::string_view name_of(Change change);

/// Which of two maps a picture shows. With `both`, the new map also gets the old map's marks.
enum class Side : std::uint8_t { before, after, both };

/// The places where two maps differ.
struct Marks {
  struct Run {
    Strip cells;
    Change change;
  };
  struct Layer {
    map::Grid grid;
    map::Vector offset;
    /// In reading order.
    std::vector<Run> runs;

    /// Cells must be added in reading order.
    void add(image::Point cell, Change change);
  };
  struct Object {
    std::optional<map::Box> before;
    std::optional<map::Box> after;
  };

  std::vector<Layer> layers;
  std::vector<Object> objects;
  /// Set by a change that has no single place, such as a layer's opacity.
  bool is_everywhere = false;
};

/// Lays the marks over the map: red for removed, green for added and yellow for changed. On one
/// side of a pair, the marks are only outlines, so that the art can be compared.
void draw_marks(Marks marks, Side side, map::Map& map);

/// Both maps side by side, each cropped to the marks and a margin. A large picture is shrunk.
/// Throws what drawing a map throws.
image::Image before_and_after(map::Map before, map::Map after, const Marks& marks,
                              Diagnostics& diagnostics);

}  // namespace edkit::inspect

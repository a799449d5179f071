#pragma once

#include <cstdint>
#include <vector>

#include "edkit/inspect/contents.hpp"

namespace edkit::inspect {

enum class Change : std::uint8_t { removed, added, changed };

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

    /// The cell comes after all those added before.
    void add(image::Point cell, Change change);
  };
  struct Object {
    Box box;
    Change change;
  };

  std::vector<Layer> layers;
  std::vector<Object> objects;
};

/// Lays the marks over the map: red for removed, green for added and yellow for changed.
void draw_marks(Marks marks, map::Map& map);

}  // namespace edkit::inspect

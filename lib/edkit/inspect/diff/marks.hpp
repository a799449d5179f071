#pragma once

#include <cstdint>
#include <vector>

#include "edkit/inspect/contents.hpp"

namespace edkit::inspect {

enum class Change : std::uint8_t { removed, added, changed };

std::string_view name_of(Change change);

/// Which of two maps a picture shows. With `both`, the new one gets the marks of the old one too.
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

    /// The cell comes after all those added before.
    void add(image::Point cell, Change change);
  };
  struct Object {
    std::optional<Box> before;
    std::optional<Box> after;
  };

  /// A point or a line has no area, so its mark is widened by this to be seen.
  static constexpr double point_radius = 3;

  std::vector<Layer> layers;
  std::vector<Object> objects;
  /// A change that has no one place, such as a layer's opacity, may show anywhere.
  bool is_everywhere = false;

  /// Around all marks.
  Box bounds() const;
};

/// Lays the marks over the map: red for removed, green for added and yellow for changed. On one
/// side of a pair they are only outlines, so that the art can be compared.
void draw_marks(Marks marks, Side side, map::Map& map);

}  // namespace edkit::inspect

#pragma once

#include <memory>
#include <vector>

#include "edkit/map/map.hpp"
#include "edkit/render/paint/lattice.hpp"
#include "edkit/render/paint/placed_layer.hpp"

namespace edkit::render {

/// An arranged map as blits in their places. Safe to share between threads after `decode`.
class PlacedMap {
 public:
  explicit PlacedMap(map::Map map);
  // The layers refer to the map and to the blits.
  PlacedMap(const PlacedMap&) = delete;
  PlacedMap& operator=(const PlacedMap&) = delete;

  const map::Map& map() const { return map_; }
  const Blits& blits() const { return blits_; }
  /// Bottom first.
  const std::vector<std::unique_ptr<PlacedLayer>>& layers() const { return layers_; }

  /// Rectangles that together hold all that is drawn on `area`.
  std::vector<Rect> outline(Rect area) const;
  /// The smallest rectangle that holds `base` and all that is drawn, endless repeats aside.
  Rect extend(Rect base) const;
  /// A lattice that follows the grid of the main tile layer, with cells of at most `largest`.
  Lattice lattice(Rect area, Size largest = {largest_cell, largest_cell}) const;

  /// For each tile, the part of its sheet that is drawn on `area`.
  std::vector<Rect> needed_parts(Rect area) const;
  /// Decodes the needed parts, and all the frames of the needed tiles. Afterwards `area` can be
  /// drawn, and nothing outside it.
  void decode(Rect area, unsigned threads);

  /// The longest side of a lattice's cell. Larger cells seldom repeat, and leave the cache.
  static constexpr int largest_cell = 128;

 private:
  map::Map map_;
  Blits blits_{map_};
  std::vector<std::unique_ptr<PlacedLayer>> layers_;
};

}  // namespace edkit::render

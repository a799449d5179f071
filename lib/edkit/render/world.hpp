#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/map/map.hpp"
#include "edkit/render/options.hpp"
#include "edkit/render/paint/canvas.hpp"

namespace edkit::render {

/// The maps of a world, of which only some need be in memory at a time. A world refers to the
/// options.
class World {
 public:
  /// Reads and measures every part. An error in any part is an `InputError`.
  World(map::Map world, const Options& options, unsigned threads, Diagnostics& diagnostics);

  /// Has the world's name, grid and canvas, and no layers.
  const map::Map& blank() const { return blank_; }
  /// Rows that cut `area` into strips, so that the maps which begin in a strip take
  /// only a few megabytes.
  std::vector<int> cuts(Rect area) const;
  /// The maps that draw on `area`, by their places in the order of drawing.
  std::vector<std::size_t> crossing(Rect area) const;
  /// Arranges and joins the given maps. All other maps leave memory.
  map::Map join(const std::vector<std::size_t>& members);

 private:
  struct Member {
    map::Part part;
    /// The world's pixels that the map may change.
    Rect reach;
    /// Roughly the bytes that drawing the map takes.
    std::size_t weight = 0;
    std::optional<map::Map> arranged;
  };

  map::Map arranged(map::Map map, const map::Part& part) const;

  const Options* options_;
  unsigned threads_;
  map::Map blank_;
  std::vector<Member> members_;
};

}  // namespace edkit::render

#pragma once

#include <memory>
#include <vector>

#include "edkit/map/map.hpp"
#include "edkit/render/paint/placed_layer.hpp"

namespace edkit::render {

/// Draws any rectangle of an arranged map, pixel by pixel. Safe to share between threads.
class Painter {
 public:
  explicit Painter(map::Map map);

  void paint(Canvas canvas, Rgba background) const;

  const map::Map& map() const { return *map_; }
  /// Bottom first.
  const std::vector<std::unique_ptr<PlacedLayer>>& layers() const { return layers_; }

 private:
  std::unique_ptr<const map::Map> map_;  // stays in place, for the layers that refer to it
  std::vector<std::unique_ptr<PlacedLayer>> layers_;
};

}  // namespace edkit::render

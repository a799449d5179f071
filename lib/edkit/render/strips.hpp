#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "edkit/render/picture.hpp"

namespace edkit::render {

/// A map or a world with the options applied, handed out in horizontal strips. A map is one strip,
/// and so is a world that takes little memory. The object refers to the options.
class Strips {
 public:
  /// Gets a decoded map, which lasts for the call, and the part of the window that the map can
  /// paint.
  using Use = std::function<void(const PlacedMap& map, Rect part)>;

  Strips(map::Map map, const Options& options, unsigned threads, Diagnostics& diagnostics);
  ~Strips();

  /// Only the name, the grid and the background are of use.
  const map::Map& map() const;
  /// The map's pixels that the options choose, before any are trimmed.
  Rect area() const { return area_; }
  bool is_single() const { return cuts_.empty(); }

  /// Calls `use` for each strip, from the top down. The window is a rectangle of the picture.
  void for_each(const Framing& framing, Rect window, const Use& use);
  /// The same for all of `area()`, in the map's pixels.
  void for_each_area(const Use& use);

 private:
  class World;

  void load(Rect rows);

  unsigned threads_;
  Rect area_;
  std::unique_ptr<PlacedMap> placed_;
  std::unique_ptr<World> world_;
  std::vector<int> cuts_;
  /// The world's maps that are in `placed_`.
  std::vector<std::size_t> loaded_;
};

}  // namespace edkit::render

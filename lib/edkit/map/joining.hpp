#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "edkit/map/map.hpp"

namespace edkit::map {

/// Lays maps over one another to make one. A tile that several of them use is in it once, so it is
/// decoded once and their equal cells are known to be equal.
class Joiner {
 public:
  /// `base` has no tiles and no layers.
  explicit Joiner(Map base) : joined_(std::move(base)) {}

  /// `map` has no groups. Its cells and sheets are shared, not copied.
  void add(const Map& map, image::Point position);
  Map finish() && { return std::move(joined_); }

 private:
  /// What a tile draws, and its frames as pairs of a tile and a duration.
  using TileKey = std::pair<std::array<std::int64_t, 9>, std::vector<std::uint32_t>>;

  std::uint32_t add_tile(Tile tile);

  Map joined_;
  std::map<TileKey, std::uint32_t> places_;
  std::map<image::Sheet::Identity, std::shared_ptr<const image::Sheet>> sheets_;
};

}  // namespace edkit::map

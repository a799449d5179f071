#pragma once

#include <vector>

#include "edkit/merge/frame.hpp"
#include "edkit/merge/tilesets.hpp"

namespace edkit::merge {

/// Compares and merges the `data` of tile layers, in the places and gids of the merged map.
struct CellMerger {
  const Frame& frame;
  const Tilesets& tilesets;
  std::vector<Conflict>& conflicts;
  /// One of our layers, whose encoding a layer of theirs gets. It may be null.
  const Node* model = nullptr;

  /// Of the cells that no resize cuts off. It is 0 if all are empty.
  Digest digest(const Node& data) const;
  /// Returns the `data` of `layer`, and corrects the size that the layer states.
  tiled::Element merge(const Versions& data, tiled::Element& layer) const;
};

}  // namespace edkit::merge

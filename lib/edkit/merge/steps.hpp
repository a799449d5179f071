#pragma once

#include "edkit/merge/cells.hpp"

/// The steps that `merge` takes after the pairing.
namespace edkit::merge {

/// Gives each paired object or layer one id in all versions. An id that both sides gave out stays
/// with ours, and theirs gets an id from `next` on. Returns the next free id, or 0 if no id came
/// from theirs.
std::int64_t merge_ids(const Three<Nodes>& nodes, std::int64_t next);

/// Rewrites the properties that refer to objects by the ids that `merge_ids` has replaced. Returns
/// whether it changed any.
bool follow_ids(const Versions& roots);

struct Order {
  /// One version of each child.
  Nodes children;
  /// Children that both sides put in different orders, as each version has them. Ours is kept.
  std::vector<Three<Nodes>> conflicts;
};

/// Merges the paired children of one element. A child that one side added follows the same child as
/// on that side.
Order merge_order(const Three<Nodes>& children);

/// Builds the merged tree from three whose tilesets, layers and objects have been paired.
tiled::Element merge_trees(const Versions& roots, const CellMerger& cells);

}  // namespace edkit::merge

#pragma once

#include <string>
#include <vector>

#include "edkit/merge/node.hpp"

namespace edkit::merge {

/// Pairs the tilesets and gives each its first gid in the merged map. Our tilesets keep their gids
/// unless one has grown, and those that only they have follow.
class Tilesets {
 public:
  /// Also rewrites the gids of the tilesets and objects under the roots.
  explicit Tilesets(const Versions& roots);

  /// A version's gid as the merged map has it.
  tiled::Gid renumber(Side side, tiled::Gid gid) const;
  bool keeps_gids(Side side) const { return keeps_gids_[side]; }

  // Both take a gid of the merged map.
  /// Notes that the merged map has this tile from one side alone.
  void need(Side side, tiled::Gid gid) const;
  /// "grass:12", with letters for its flips.
  std::string name_of(tiled::Gid gid) const;

 private:
  struct Range {
    tiled::Gid first = 0;
    Node* tileset = nullptr;
    /// Its first gid in the merged map.
    tiled::Gid target = 0;
  };
  using Ranges = std::vector<Range>;

  /// Null for an empty cell, and for a gid below every tileset.
  static const Range* range_of(const Ranges& ranges, tiled::Gid gid);
  void number_tilesets(const Versions& roots);

  Three<Ranges> ranges_;
  Ranges merged_;
  Three<bool> keeps_gids_{true, true, true};
};

/// How many tiles a row of the tileset's sheet has, or 0 if the element does not say.
int columns_of(const Node* tileset);

}  // namespace edkit::merge

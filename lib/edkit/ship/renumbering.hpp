#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <unordered_map>

#include "edkit/base/diagnostics.hpp"
#include "edkit/tiled/document.hpp"

namespace edkit::ship {

/// The new gid of each tile. The keys have no flips.
using NewGids = std::map<tiled::TileRef, tiled::Gid>;

/// Gives cells and objects new gids, with the flips that they had. A tile that has no new gid is
/// left out, with a warning.
class Renumbering {
 public:
  Renumbering(const tiled::Document& document, const NewGids& gids, Diagnostics& diagnostics)
      : document_(&document), gids_(&gids), diagnostics_(&diagnostics) {}

  /// The `data` element of a tile layer. Chunks stay, and the encoding too unless `is_plain`.
  tiled::Element data_of(const tiled::Layer& layer, bool is_plain);
  /// `element` is the copy of a tile object.
  void renumber(const tiled::Object& object, tiled::Element& element);

 private:
  std::vector<tiled::Gid> cells_in(image::Rect area, const tiled::Layer& layer);
  /// Returns whether any cell changed.
  bool renumber(std::span<tiled::Gid> cells, std::size_t& left_out);
  tiled::Gid new_number(tiled::Gid number);

  const tiled::Document* document_;
  const NewGids* gids_;
  Diagnostics* diagnostics_;
  std::unordered_map<tiled::Gid, tiled::Gid> numbers_;
  std::uint64_t cell_count_ = 0;
};

}  // namespace edkit::ship

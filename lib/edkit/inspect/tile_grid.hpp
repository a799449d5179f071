#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "edkit/image/geometry.hpp"
#include "edkit/map/cell_source.hpp"
#include "edkit/map/stm.hpp"
#include "edkit/tiled/document.hpp"

namespace edkit::inspect {

/// Cells side by side in one row.
struct Strip {
  int y = 0;
  int left = 0;
  int right = 0;

  auto operator<=>(const Strip&) const = default;
};

/// Sorts strips into reading order, and joins those that touch.
std::vector<Strip> merged(std::vector<Strip> strips);

/// What a cell holds, in no file's encoding.
struct Tile {
  static constexpr std::uint32_t none = UINT32_MAX;

  std::uint32_t number = none;
  /// Its place in `TileGrid::sheets`.
  std::uint32_t sheet = 0;
  map::Flips flips = 0;
  /// In place of `flips`, for an `.stm` file that is taken as it is stored.
  std::uint16_t flip_bytes = 0;

  bool empty() const { return number == none; }
};

/// "." for no tile, "12", "12hv", "cave:12d", or "12/0100" for flip bytes.
std::string tile_text(const Tile& tile, std::string_view sheet);

/// The cells of a layer. An infinite one costs only what it stores.
class TileGrid {
 public:
  virtual ~TileGrid() = default;

  /// Where it may have tiles, in reading order.
  virtual std::vector<Strip> strips() const = 0;
  /// Any strip may be read: what the layer does not store is empty.
  std::vector<Tile> read(Strip strip) const;
  /// The names of the tilesets. A layer with just one sheet gives it no name.
  virtual std::span<const std::string> sheets() const;

 private:
  /// `tiles` are empty to begin with.
  virtual void fill(Strip strip, std::span<Tile> tiles) const = 0;
};

std::shared_ptr<const TileGrid> grid_of(std::shared_ptr<const map::CellSource> cells);
std::shared_ptr<const TileGrid> grid_of(map::StmWords stored);

/// A Tiled map, and a name for each of its tilesets that no other has.
struct NamedDocument {
  tiled::Document document;
  std::vector<std::string> sheets;
};

std::shared_ptr<const TileGrid> grid_of(std::shared_ptr<const NamedDocument> map,
                                        const tiled::Layer& layer);

}  // namespace edkit::inspect

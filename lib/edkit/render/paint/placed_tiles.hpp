#pragma once

#include <span>
#include <vector>

#include "edkit/render/paint/placed_layer.hpp"

namespace edkit::render {

class PlacedTiles final : public PlacedLayer {
 public:
  /// A tile that lies too far from its cell is an `InputError`.
  PlacedTiles(const map::Map& map, const map::Layer& layer, const map::TileLayer& content,
              Blits& blits);

  void list(Rect area, std::vector<Placement>& placements) const override;
  void outline(Rect area, std::vector<Rect>& rects) const override;
  Rect extend(Rect base) const override;
  double overdraw(Rect area) const override;
  Rect unit() const override;

 private:
  /// Adds a blit for each distinct cell, and measures them.
  void add_blits(const map::Map& map, Blits& blits);
  map::Cell as_drawn(map::Cell cell) const;
  /// The bottom-left corner of the box of one of the source's cells.
  Point foot_of(Point cell) const;
  void add(map::Cell cell, Point foot, std::vector<Placement>& placements) const;

  /// The source's cells that may touch `area`. On an isometric grid, x stands for the column less
  /// the row and y for their sum, and they may go past the source.
  Rect candidates(Rect area) const;
  /// The part of a row of an oblique grid that may touch `area`.
  Rect oblique_candidates(Rect row, Rect area) const;
  void list_row(std::span<const map::Cell> cells, Point first,
                std::vector<Placement>& placements) const;
  void list_diagonals(Rect range, std::vector<Placement>& placements) const;

  const map::CellSource* cells_;
  const Blits* blits_;
  Shade shade_;
  map::Grid grid_;
  map::Vector offset_;
  Point first_;
  Size box_;
  /// The parts of the source that hold any tile.
  std::vector<Rect> blocks_;
  /// Holds every tile of the layer, from the top-left corner of its box.
  Rect reach_;
  /// Of all its tiles.
  double pixels_ = 0;
};

}  // namespace edkit::render

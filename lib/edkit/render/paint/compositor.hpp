#pragma once

#include <cstdint>
#include <vector>

#include "edkit/render/paint/cell_reader.hpp"
#include "edkit/render/paint/id_table.hpp"
#include "edkit/render/paint/lattice.hpp"
#include "edkit/render/paint/placed_map.hpp"

namespace edkit::render {

/// Cuts every tile, object and image into pieces along a lattice, whatever the map's layout. A cell
/// is a stack of pieces, and equal stacks get one number. A clear piece is left out, and an opaque
/// piece replaces the stack beneath. Nothing is blended until a cell's pixels are asked for.
class Compositor final : public CellReader {
 public:
  /// The cell with nothing but the background.
  static constexpr CellId empty = 0;

  /// The compositor refers to the map, whose tiles must be decoded.
  Compositor(const PlacedMap& map, const Lattice& lattice, Rgba background);

  Block read(Rect cells) override;
  bool is_opaque(CellId cell) const override { return stacks_[cell].is_opaque; }
  std::span<const Rgba> pixels(CellId cell) override;

 private:
  /// A piece over another stack. A piece by itself is a stack over `empty`.
  struct Stack {
    CellId below = empty;
    std::uint32_t blit = 0;
    /// The cell's corner in the blit's coordinates.
    Point corner;
    image::Coverage piece;
    bool is_opaque = false;
  };

  /// For a blit that fits within one cell: the piece that it made when it was last placed.
  struct LastPiece {
    Point corner;
    CellId id = IdTable::none;
  };

  void forget();
  void add(Placement placement, Rect area, Rect cells);
  CellId piece(std::uint32_t blit, Point corner);
  CellId add_piece(std::uint32_t blit, Point corner);
  CellId stack(CellId below, CellId piece);

  const PlacedMap* map_;
  Lattice lattice_;
  Rgba background_;

  std::vector<Stack> stacks_;
  IdTable piece_ids_;
  IdTable stack_ids_;
  std::vector<LastPiece> last_pieces_;
  std::size_t generation_ = 0;

  std::vector<CellId> ids_;
  std::vector<Placement> placements_;
  std::vector<const Stack*> pieces_;
  std::vector<Rgba> pixels_;
  std::vector<Rgba> scratch_;
};

}  // namespace edkit::render

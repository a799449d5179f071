#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "edkit/render/paint/canvas.hpp"

namespace edkit::render {

/// Cells with the same number have the same pixels.
using CellId = std::uint32_t;

/// Gives a picture as the numbered cells of a lattice, so that work on one cell serves all its
/// equals. Each thread has its own reader.
class CellReader {
 public:
  struct Block {
    /// Row by row. The ids last until the next read.
    std::span<const CellId> ids;
    /// All ids are below this.
    std::size_t id_count = 0;
    /// An id keeps its meaning from one read to the next, unless the generation changes.
    std::size_t generation = 0;
  };

  virtual ~CellReader() = default;

  virtual Block read(Rect cells) = 0;
  /// Whether the cell is known to be opaque without being painted.
  virtual bool is_opaque(CellId cell) const = 0;
  /// The whole cell. Any part outside the picture is undefined. The pixels last until
  /// the next call.
  virtual std::span<const Rgba> pixels(CellId cell) = 0;
};

}  // namespace edkit::render

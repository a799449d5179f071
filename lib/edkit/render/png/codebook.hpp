#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "edkit/render/png/checksum.hpp"
#include "edkit/render/png/scanline_codes.hpp"
#include "edkit/render/png/strips.hpp"

namespace edkit::render {

/// The strips of the cells that stacks borrow their margins from: the plain cells that a picture
/// shows both bare and under others, up to a few mebibytes of them.
class Grounds {
 public:
  Grounds(const Mosaic& mosaic, const PixelFormat& format);

  /// Null if the cell has nothing to borrow from.
  const Strips* under(CellId cell) const {
    const CellId bottom = atlas_->bottom(cell);
    return bottom != cell && numbers_[bottom] != 0 ? &strips_[numbers_[bottom] - 1] : nullptr;
  }

 private:
  const Atlas* atlas_;
  /// For each cell, one more than its index in `strips_`, or 0.
  std::vector<std::uint32_t> numbers_;
  std::vector<Strips> strips_;
  std::vector<Bytes> storage_;
};

struct CodedStrip {
  Margins margins;
  /// Of what lies between the margins.
  std::uint16_t bit_count;

  std::size_t byte_count() const { return (bit_count + 7U) / 8; }
};

struct CodedCell {
  /// Null for a cell that the picture does not show.
  const CodedStrip* strips = nullptr;
  /// Each strip's bits begin on the byte after those of the one before.
  const std::uint8_t* bits = nullptr;
  const Strips* ground = nullptr;
};

/// Each distinct cell of a picture, Huffman-coded once.
class Codebook {
 public:
  struct Source {
    const Mosaic* mosaic;
    const PixelFormat* format;
    const Grounds* grounds;
    const ScanlineCodes* codes;
  };

  /// Empty if it would take more than `budget` bytes.
  static std::optional<Codebook> make(const Source& source, std::size_t budget, unsigned threads);

  const CodedCell& cell(CellId id) const { return cells_[id]; }
  std::span<const CellSums> sums() const { return sums_; }

 private:
  /// The data of some cells that were coded together.
  struct Page {
    std::vector<CodedStrip> strips;
    BitBuffer bits;
  };

  /// Returns the bytes that it used.
  std::size_t fill(Page& page, std::span<const CellId> cells, const Source& source);

  std::vector<CodedCell> cells_;
  std::vector<CellSums> sums_;
  std::vector<Page> pages_;
};

}  // namespace edkit::render

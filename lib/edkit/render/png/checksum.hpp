#pragma once

#include <cstdint>
#include <span>

#include "edkit/render/paint/atlas.hpp"

namespace edkit::render {

constexpr std::uint32_t adler_prime = 65521;

/// What a cell adds to an Adler-32, modulo its prime.
struct CellSums {
  std::uint16_t plain = 0;
  /// With each byte times its distance in the stream from the cell's first.
  std::uint16_t weighted = 0;
};

/// The Adler-32 of rows of cells, found without their bytes. It is the sum of the bytes, and their
/// sum with each times its distance from the end, so two sums for each cell are enough.
class Checksum {
 public:
  /// `sums` has those of every cell, by its number.
  void add_row(std::span<const CellId> cells, std::span<const std::uint32_t> column_offsets,
               std::uint64_t height, std::span<const CellSums> sums);

  /// In bytes.
  std::uint64_t size() const { return size_; }
  std::uint32_t value() const;

 private:
  std::uint64_t plain_ = 0;
  /// By the distance from the start.
  std::uint64_t weighted_ = 0;
  std::uint64_t size_ = 0;
};

}  // namespace edkit::render

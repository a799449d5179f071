#pragma once

#include <cstdint>

#include "edkit/image/geometry.hpp"

namespace edkit::map {

using image::flip_horizontal;
using image::flip_transpose;
using image::flip_vertical;
using image::Flips;

/// Two more bits of `Flips`. They apply last, and turn a tile clockwise about its centre. Only a
/// tile layer that is not orthogonal has turns.
constexpr Flips turn_60 = 8;
constexpr Flips turn_120 = 16;

/// The two programs that write `.stm` maps mark a flipped tile differently.
enum class StmFlips : std::uint8_t { promotion, vfxland };

/// A tile's place in `Map::tiles` with its flips, or nothing.
class Cell {
 public:
  static constexpr unsigned flip_bits = 5;

  constexpr Cell() = default;
  constexpr explicit Cell(std::uint32_t tile, Flips flips = 0)
      : bits_(((tile + 1) << flip_bits) | flips) {}

  constexpr bool empty() const { return bits_ == 0; }
  constexpr std::uint32_t tile() const { return (bits_ >> flip_bits) - 1; }
  constexpr Flips flips() const { return bits_ & ((1U << flip_bits) - 1); }
  /// A key for tables, which is 0 when empty.
  constexpr std::uint32_t bits() const { return bits_; }

  bool operator==(const Cell&) const = default;

 private:
  std::uint32_t bits_ = 0;
};

constexpr Cell without_turns(Cell cell) {
  return Cell{cell.tile(), cell.flips() & ~(turn_60 | turn_120)};
}

}  // namespace edkit::map

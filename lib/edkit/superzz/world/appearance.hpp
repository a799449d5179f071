#pragma once

#include <cstdint>

#include "edkit/superzz/world/board.hpp"
#include "edkit/superzz/world/elements.hpp"

namespace edkit::world {

/// One cell of a screen: a character of code page 437, and background * 16 + foreground.
struct Look {
  std::uint8_t character = 0;
  std::uint8_t color = 0;

  bool operator==(const Look&) const = default;
};

/// What the editor draws beyond the edge of the board.
constexpr Look backdrop{177, 0x01};

/// The low six bits of `Element::major_appearance`. Any other value takes the character from some
/// bits of the parameter.
enum class Appearance : std::uint8_t {
  fixed,
  parameter,
  overlay,
  see_through,
  screen,
  misc1,
  misc2,
  misc3,
  lines,
  animated,
  scattered,
};

/// The game's source of noise: Widynski's counter-based generator "Squares", with four rounds.
std::uint32_t squares(std::uint64_t counter);

/// How the board editor shows a position on the board: with no overlay, at frame 0. Scattered
/// elements vary with `starting_board`.
Look look_at(const Board& board, Point position, const Elements& elements,
             std::uint16_t starting_board = 0);

}  // namespace edkit::world

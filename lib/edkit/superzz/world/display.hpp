#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "edkit/base/diagnostics.hpp"
#include "edkit/image/color.hpp"
#include "edkit/superzz/world/board.hpp"
#include "edkit/superzz/world/lumps.hpp"

namespace edkit::world {

constexpr Size character_size{8, 14};
/// Top row first, with bit 7 leftmost.
using CharacterBitmap = std::array<std::uint8_t, character_size.height>;
using Palette = std::array<image::Rgba, 16>;

constexpr Palette built_in_palette{{
    {0x00, 0x00, 0x00, 0xFF},
    {0x00, 0x00, 0xAA, 0xFF},
    {0x00, 0xAA, 0x00, 0xFF},
    {0x00, 0xAA, 0xAA, 0xFF},
    {0xAA, 0x00, 0x00, 0xFF},
    {0xAA, 0x00, 0xAA, 0xFF},
    {0xAA, 0x66, 0x00, 0xFF},
    {0xAA, 0xAA, 0xAA, 0xFF},
    {0x55, 0x55, 0x55, 0xFF},
    {0x55, 0x55, 0xFF, 0xFF},
    {0x55, 0xFF, 0x55, 0xFF},
    {0x55, 0xFF, 0xFF, 0xFF},
    {0xFF, 0x55, 0x55, 0xFF},
    {0xFF, 0x55, 0xFF, 0xFF},
    {0xFF, 0xFF, 0x55, 0xFF},
    {0xFF, 0xFF, 0xFF, 0xFF},
}};

/// The colours and characters with which a world is shown.
struct Display {
  Palette palette = built_in_palette;
  /// The characters that replace characters of the built-in font.
  std::map<std::uint8_t, CharacterBitmap> characters;
};

/// The world's main font and palette, with the board's own on top. The editor goes on without a
/// font or palette that it cannot load, so such a fault is only the warning `bad-display`.
Display read_display(const LumpFile& world, const Board& board, Diagnostics& diagnostics);

}  // namespace edkit::world

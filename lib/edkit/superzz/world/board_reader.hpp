#pragma once

#include <cstdint>

#include "edkit/superzz/world/board.hpp"
#include "edkit/superzz/world/lumps.hpp"

namespace edkit::world {

/// Throws an `InputError`, with the lump's name and an offset, unless the lump is exactly one
/// board. Zones and the fields that only a running game uses are skipped.
Board read_board(const Lump& lump);

/// The same by number. A world without that board, or from the 2023 prototype, is an `InputError`
/// at `asked_by`, or else at the world.
Board read_board(const LumpFile& world, std::uint16_t number, const Location& asked_by = {});

/// The board on which the game starts; 0 if the world does not say.
std::uint16_t starting_board(const LumpFile& world);

}  // namespace edkit::world

#pragma once

#include <cstdint>
#include <optional>

#include "edkit/superzz/editor/machine.hpp"

/// Changes to the tiles of the board, and to the XY records of their stats. Positions are on the
/// board.
namespace edkit::editor {

/// The brush's colour after the colour mode of a menu item's flag, or of `ED 'P'`.
std::uint8_t apply_color_mode(const State& state, Cell flag);

/// Null if the stat does not exist or has no record there.
XyRecord* find_record(Machine& machine, std::uint8_t stat, Layer layer, Point position);
/// As `find_record` on the main layer. The key stays valid when records are added or removed.
std::optional<RecordKey> find_record_key(Machine& machine, std::uint8_t stat, Point position);
/// Returns the new stat's number, or nothing if the board has no room for another stat.
std::optional<std::uint8_t> add_stat(Board& board, Stat stat);

/// Sets the tile, whatever was there.
void force_tile(Machine& machine, Layer layer, Point position, Tile tile);
/// Sets the tile, unless the old tile has a stat that protects it.
void write_tile(Machine& machine, Layer layer, Point position, Tile tile);
/// Does nothing if the tile looks the same already. On the main layer, a floor goes underneath.
void place_tile(Machine& machine, Layer layer, Point position, Tile tile);
/// The under tile takes the main tile's place.
void delete_tile(Machine& machine, Point position);

// The real editor loses some XY records in the next three functions. The model does too, and warns.

void exchange_layers(Machine& machine, Point position);
void delete_overlay_tile(Machine& machine, Point position);
enum class Flip : std::uint8_t { horizontal, vertical };
void flip_tiles(Machine& machine, Layer layer, Rect area, Flip flip);

/// Cuts the board down to an area that is not empty.
void crop_board(Machine& machine, Rect area);

}  // namespace edkit::editor

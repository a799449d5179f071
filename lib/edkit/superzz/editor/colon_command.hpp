#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "edkit/superzz/editor/machine.hpp"
#include "edkit/superzz/tables/colon/command.hpp"

namespace edkit::editor {

/// Runs an `ED ':'`, which may cut its string, or an `ED ';'`. Returns the message that the editor
/// shows, if any. Tables cannot run the commands that touch a file or start a program.
std::optional<std::string> run_command(Machine& machine, const Instruction& instruction);

/// The tile that a colon command names; empty if no element has the name.
std::optional<Tile> tile_named(const Game& game, const tables::colon::TileName& name);

/// The positions that a colon command acts on: its range, less what marks and filters take out.
class ColonRange {
 public:
  /// The command's tile filters must all name an element.
  ColonRange(Machine& machine, const tables::colon::Command& command);

  /// The first corner, which may be off the board.
  Point first() const { return first_; }
  Rect rectangle() const;
  /// The part of the rectangle that is on the board.
  Rect area() const;
  /// Stops the run if a corner is off the board.
  void require_on_board() const;

  /// Visits the positions row by row, from the first corner to the second. `tile` is the tile to
  /// place, which some filters change.
  void for_each(Tile& tile, const std::function<void(Point)>& act);

 private:
  struct Filter {
    const tables::colon::Filter* written;
    Tile tile;
  };

  /// The position after any offset filters, or nothing if a filter rejects the position.
  std::optional<Point> pass(Point position, Tile& tile);
  bool test(const Filter& filter, Point position, Tile& tile);
  bool has_tile(const Filter& filter, Point position) const;

  Machine* machine_;
  tables::colon::Prefix prefix_;
  Point first_;
  Point second_;
  std::vector<Filter> filters_;
};

}  // namespace edkit::editor

#pragma once

#include <cstddef>
#include <string>

#include "edkit/inspect/contents.hpp"
#include "edkit/inspect/lines.hpp"
#include "edkit/inspect/marks.hpp"
#include "edkit/inspect/matching.hpp"

namespace edkit::inspect {

/// How much differs.
struct Differences {
  std::size_t cells = 0;
  std::size_t objects = 0;
  /// Layers, tilesets, prefabs and whole scenes that came or went, and their changed values.
  std::size_t others = 0;

  bool any() const { return cells + objects + others > 0; }
  /// "3 cells, 1 object and 0 other things differ".
  std::string summary() const;
};

/// Lists what differs, if anything does.
class DiffWriter {
 public:
  /// `marks` may be null.
  DiffWriter(Output& output, Marks* marks) : lines_(output), marks_(marks) {}

  /// `prefix` starts each heading.
  void compare(const Contents& before, const Contents& after, std::string prefix);
  /// Tells of a scene or a map that only one side has.
  void lone(std::string_view noun, std::string_view name, Change change);
  /// Closes the output.
  Differences finish();

 private:
  std::size_t compare_values(const Match& match);
  void compare_cells(const Match& match);
  void list_cells(const TileGrid& before, const TileGrid& after, const Part& layer);
  void count_cells(const TileGrid& grid, Change change);
  void mark_cell(image::Point at, Change change);
  void mark_object(const Match& match);
  void introduce(const Part& part, std::string_view what);

  Lines lines_;
  Marks* marks_;
  Differences found_;
  std::string prefix_;
  const Part* introduced_ = nullptr;
};

}  // namespace edkit::inspect

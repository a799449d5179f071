#pragma once

#include <cstddef>
#include <string>

#include "edkit/inspect/contents.hpp"
#include "edkit/inspect/diff/art_comparer.hpp"
#include "edkit/inspect/diff/marks.hpp"
#include "edkit/inspect/diff/matching.hpp"
#include "edkit/inspect/lines.hpp"
#include "edkit/inspect/summaries.hpp"

namespace edkit::inspect {

/// Lists what differs between two maps, if anything does.
class DiffWriter {
 public:
  /// `prefix` starts each heading. `marks` may be null.
  DiffWriter(Lines& lines, std::string prefix, ArtComparer& art, Marks* marks)
      : lines_(&lines), prefix_(std::move(prefix)), art_(&art), marks_(marks) {}

  Differences compare(const Contents& before, const Contents& after) &&;

 private:
  std::size_t compare_values(const Match& match);
  void compare_layer(const Match& match);
  void compare_cells(const Match& match);
  void list_cells(const PlacedCells& old_cells, const PlacedCells& new_cells, const Part& layer);
  void count_cells(const TileGrid& grid, Change change);
  void mark_cell(image::Point at, Change change);
  void mark_object(const Match& match);
  void write_heading(const Part& part, std::string_view what);

  Lines* lines_;
  std::string prefix_;
  ArtComparer* art_;
  Marks* marks_;
  Differences found_;
  const Part* last_heading_ = nullptr;
};

}  // namespace edkit::inspect

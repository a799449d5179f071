#include "edkit/inspect/diff.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

namespace edkit::inspect {
namespace {

bool mean_the_same(const Field& a, const Field& b) {
  return a.text == b.text || (!a.identity.empty() && a.identity == b.identity);
}

/// "old -> new" by the name of each field that differs.
std::map<std::string_view, std::string> changed_fields(const Fields& before, const Fields& after) {
  std::map<std::string_view, std::string> changes;
  for (const auto& [name, old] : before.by_name()) {
    const auto now = after.by_name().find(name);
    if (now == after.by_name().end()) {
      if (old.usual) changes[name] = old.text + " -> " + *old.usual;
    } else if (!mean_the_same(old, now->second)) {
      changes[name] = old.text + " -> " + now->second.text;
    }
  }
  for (const auto& [name, now] : after.by_name()) {
    if (now.usual && !before.by_name().contains(name))
      changes[name] = *now.usual + " -> " + now.text;
  }
  return changes;
}

std::string_view sheet_of(const Tile& tile, const TileGrid& grid) {
  return tile.empty() ? std::string_view{} : grid.sheets()[tile.sheet];
}

/// An `.stm` file names no sheet, and so agrees with any.
bool same_tile(const Tile& a, std::string_view a_sheet, const Tile& b, std::string_view b_sheet) {
  return a.number == b.number && a.flips == b.flips && a.flip_bytes == b.flip_bytes &&
         (a_sheet.empty() || b_sheet.empty() || a_sheet == b_sheet);
}

Change change_between(const Tile& before, const Tile& after) {
  if (before.empty()) return Change::added;
  return after.empty() ? Change::removed : Change::changed;
}

}  // namespace

void DiffWriter::compare(const Contents& before, const Contents& after, std::string prefix) {
  prefix_ = std::move(prefix);
  introduced_ = nullptr;
  found_.others += compare_values({&before.whole, &after.whole});
  for (const auto parts : {&Contents::sheets, &Contents::prefabs, &Contents::layers}) {
    for (const Match& match : match_parts(before.*parts, after.*parts)) {
      found_.others += compare_values(match);
      compare_cells(match);
    }
  }
  for (const Match& match : match_parts(before.objects, after.objects)) {
    if (compare_values(match) == 0) continue;
    ++found_.objects;
    mark_object(match);
  }
}

void DiffWriter::lone(std::string_view noun, std::string_view name, Change change) {
  lines_.add("{} '{}': {}", noun, name, change == Change::added ? "added" : "removed");
  ++found_.others;
}

Differences DiffWriter::finish() {
  lines_.close();
  return found_;
}

/// Returns how many things it told of.
std::size_t DiffWriter::compare_values(const Match& match) {
  const Part& part = match.after != nullptr ? *match.after : *match.before;
  if (match.before == nullptr || match.after == nullptr) {
    introduce(part, match.before == nullptr ? "added" : "removed");
    for (const auto& [name, field] : part.fields.by_name())
      lines_.add("  {}: {}", name, field.text);
    return 1;
  }
  auto changes = changed_fields(match.before->fields, match.after->fields);
  if (match.reordered) changes["drawing order"] = "moved";
  if (!changes.empty()) introduce(part, "changed");
  for (const auto& [name, change] : changes) lines_.add("  {}: {}", name, change);
  return changes.size();
}

void DiffWriter::compare_cells(const Match& match) {
  const bool had_cells = match.before != nullptr && match.before->cells;
  const bool has_cells = match.after != nullptr && match.after->cells;
  if (!had_cells && !has_cells) return;
  const PlacedCells& placed = has_cells ? *match.after->cells : *match.before->cells;
  if (marks_ != nullptr) marks_->layers.push_back({placed.grid, placed.offset});
  if (had_cells && has_cells) {
    list_cells(*match.before->cells->tiles, *placed.tiles, *match.after);
  } else {
    count_cells(*placed.tiles, has_cells ? Change::added : Change::removed);
  }
}

void DiffWriter::list_cells(const TileGrid& before, const TileGrid& after, const Part& layer) {
  std::vector<Strip> strips = before.strips();
  std::ranges::copy(after.strips(), std::back_inserter(strips));
  for (const Strip& strip : merged(std::move(strips))) {
    const std::vector<Tile> old_tiles = before.read(strip);
    const std::vector<Tile> new_tiles = after.read(strip);
    for (std::size_t index = 0; index < old_tiles.size(); ++index) {
      const Tile& old = old_tiles[index];
      const Tile& now = new_tiles[index];
      if (old.empty() && now.empty()) continue;
      const std::string_view old_sheet = sheet_of(old, before);
      const std::string_view new_sheet = sheet_of(now, after);
      if (same_tile(old, old_sheet, now, new_sheet)) continue;
      const image::Point at{strip.left + static_cast<int>(index), strip.y};
      introduce(layer, "changed");
      lines_.add("  cell {}, {}: {} -> {}", at.x, at.y, tile_text(old, old_sheet),
                 tile_text(now, new_sheet));
      mark_cell(at, change_between(old, now));
    }
  }
}

/// The cells of a layer that only one side has are not worth a line each.
void DiffWriter::count_cells(const TileGrid& grid, Change change) {
  const std::size_t before = found_.cells;
  for (const Strip& strip : grid.strips()) {
    image::Point at{strip.left, strip.y};
    for (const Tile& tile : grid.read(strip)) {
      if (!tile.empty()) mark_cell(at, change);
      ++at.x;
    }
  }
  lines_.add("  cells with a tile: {}", found_.cells - before);
}

void DiffWriter::mark_cell(image::Point at, Change change) {
  ++found_.cells;
  if (marks_ != nullptr) marks_->layers.back().add(at, change);
}

/// An object that moved is marked in both places.
void DiffWriter::mark_object(const Match& match) {
  if (marks_ == nullptr) return;
  if (match.before != nullptr &&
      (match.after == nullptr || match.before->box != match.after->box)) {
    marks_->objects.push_back({*match.before->box, Change::removed});
  }
  if (match.after != nullptr) {
    marks_->objects.push_back(
        {*match.after->box, match.before != nullptr ? Change::changed : Change::added});
  }
}

/// Writes the part's heading, once.
void DiffWriter::introduce(const Part& part, std::string_view what) {
  if (std::exchange(introduced_, &part) != &part) lines_.add("{}{}: {}", prefix_, part.title, what);
}

std::string Differences::summary() const {
  return fmt::format("{}, {} and {} differ", counted(cells, "cell"), counted(objects, "object"),
                     counted(others, "other thing"));
}

}  // namespace edkit::inspect

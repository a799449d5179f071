#include "edkit/inspect/diff/listing.hpp"

#include <algorithm>
#include <array>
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
  // A tileset may have thousands, and is seldom changed.
  const auto is_same = [](const auto& old, const auto& now) {
    return old.first == now.first && mean_the_same(old.second, now.second);
  };
  if (std::ranges::equal(before.by_name(), after.by_name(), is_same)) return {};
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

/// Whether a value of a map or a layer may change how it looks.
bool is_drawn(std::string_view field) {
  return !field.starts_with("property ") && field != "name" && field != "class" &&
         field != "locked";
}

/// Whether a map or a layer changed in a way that no marks of cells and objects show.
bool changes_everywhere(const Match& match, ArtComparer& art) {
  if (match.before == nullptr) return !match.after->artwork.empty();
  if (match.after == nullptr) return !match.before->artwork.empty();
  return match.reordered || art.differ(match.before->artwork, match.after->artwork) ||
         std::ranges::any_of(changed_fields(match.before->fields, match.after->fields),
                             [](const auto& change) { return is_drawn(change.first); });
}

/// Counts the cells of a layer that kept their tile, by the tiles that were repainted.
class RepaintedCells {
 public:
  RepaintedCells(const PlacedCells& before, const PlacedCells& after, ArtComparer& art)
      : before_(&before), after_(&after), art_(&art) {}

  /// Returns whether the tile was repainted.
  bool add(const Tile& old, const Tile& now) {
    if (!before_->artwork_of || !after_->artwork_of) return false;
    const auto [known, is_new] = cells_.try_emplace({now.sheet, now.number}, 0);
    const bool is_repainted = is_new
                                  ? art_->differ(before_->artwork_of(old), after_->artwork_of(now))
                                  : known->second > 0;
    if (is_repainted) ++known->second;
    return is_repainted;
  }

  /// By the sheet and the number of each tile that was seen. It is 0 for one that is as it was.
  const auto& counts() const { return cells_; }

 private:
  const PlacedCells* before_;
  const PlacedCells* after_;
  ArtComparer* art_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> cells_;
};

}  // namespace

Differences DiffWriter::compare(const Contents& before, const Contents& after) && {
  compare_layer({&before.whole, &after.whole});
  for (const auto parts : {&Contents::sheets, &Contents::prefabs}) {
    for (const Match& match : match_parts(before.*parts, after.*parts)) {
      found_.others += compare_values(match);
    }
  }
  for (const Match& match : match_parts(before.layers, after.layers)) compare_layer(match);
  for (const Match& match : match_parts(before.objects, after.objects)) {
    if (compare_values(match) == 0) continue;
    ++found_.objects;
    mark_object(match);
  }
  return found_;
}

void DiffWriter::compare_layer(const Match& match) {
  found_.others += compare_values(match);
  if (marks_ != nullptr) marks_->is_everywhere |= changes_everywhere(match, *art_);
  compare_cells(match);
}

/// Returns how many differences it listed.
std::size_t DiffWriter::compare_values(const Match& match) {
  const Part& part = match.after != nullptr ? *match.after : *match.before;
  if (match.before == nullptr || match.after == nullptr) {
    write_heading(part, match.before == nullptr ? "added" : "removed");
    for (const auto& [name, field] : part.fields.by_name())
      lines_->add("  {}: {}", name, field.text);
    return 1;
  }
  auto changes = changed_fields(match.before->fields, match.after->fields);
  // Whatever shows another tile or another image has said so above.
  const bool shows_the_same =
      std::ranges::none_of(std::array{"tile", "bitmap", "rectangle", "image > source"},
                           [&](const char* field) { return changes.contains(field); });
  if (shows_the_same && art_->differ(match.before->artwork, match.after->artwork)) {
    changes["image"] = "repainted";
  }
  if (match.reordered) changes["drawing order"] = "moved";
  if (!changes.empty()) write_heading(part, "changed");
  for (const auto& [name, change] : changes) lines_->add("  {}: {}", name, change);
  return changes.size();
}

void DiffWriter::compare_cells(const Match& match) {
  const bool had_cells = match.before != nullptr && match.before->cells;
  const bool has_cells = match.after != nullptr && match.after->cells;
  if (!had_cells && !has_cells) return;
  const PlacedCells& placed = has_cells ? *match.after->cells : *match.before->cells;
  if (marks_ != nullptr) marks_->layers.push_back({placed.grid, placed.offset});
  if (had_cells && has_cells) {
    list_cells(*match.before->cells, placed, *match.after);
  } else {
    count_cells(*placed.tiles, has_cells ? Change::added : Change::removed);
  }
}

void DiffWriter::list_cells(const PlacedCells& old_cells, const PlacedCells& new_cells,
                            const Part& layer) {
  const TileGrid& before = *old_cells.tiles;
  const TileGrid& after = *new_cells.tiles;
  RepaintedCells repainted{old_cells, new_cells, *art_};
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
      const image::Point at{strip.left + static_cast<int>(index), strip.y};
      if (same_tile(old, old_sheet, now, new_sheet)) {
        if (repainted.add(old, now)) mark_cell(at, Change::changed);
        continue;
      }
      write_heading(layer, "changed");
      lines_->add("  cell {}, {}: {} -> {}", at.x, at.y, tile_text(old, old_sheet),
                  tile_text(now, new_sheet));
      mark_cell(at, change_between(old, now));
    }
  }
  for (const auto& [tile, cells] : repainted.counts()) {
    if (cells == 0) continue;
    write_heading(layer, "changed");
    lines_->add("  tile {}: repainted, in {}",
                tile_text({.number = tile.second}, after.sheets()[tile.first]),
                counted(cells, "cell"));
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
  lines_->add("  cells with a tile: {}", found_.cells - before);
}

void DiffWriter::mark_cell(image::Point at, Change change) {
  ++found_.cells;
  if (marks_ != nullptr) marks_->layers.back().add(at, change);
}

void DiffWriter::mark_object(const Match& match) {
  if (marks_ == nullptr) return;
  const auto box = [](const Part* part) { return part != nullptr ? part->box : std::nullopt; };
  marks_->objects.push_back({box(match.before), box(match.after)});
}

/// Does nothing if the last heading was this part's.
void DiffWriter::write_heading(const Part& part, std::string_view what) {
  if (std::exchange(last_heading_, &part) != &part)
    lines_->add("{}{}: {}", prefix_, part.title, what);
}

Differences& Differences::operator+=(const Differences& more) {
  cells += more.cells;
  objects += more.objects;
  others += more.others;
  return *this;
}

std::string Differences::summary() const {
  return fmt::format("{}, {} and {} differ", counted(cells, "cell"), counted(objects, "object"),
                     counted(others, "other thing"));
}

}  // namespace edkit::inspect

#include <algorithm>
#include <array>
#include <iterator>
#include <string_view>
#include <utility>

#include "edkit/inspect/diff/steps.hpp"
#include "edkit/merge/pair_by_key.hpp"

namespace edkit::inspect {
namespace {

/// The two versions of a part. One version is null if the part was added or removed.
struct Match {
  const Part* before = nullptr;
  const Part* after = nullptr;
  /// The part has moved in its stack. As few parts as possible count as moved.
  bool reordered = false;
};

/// Finds a longest series of matches that kept their order, and marks all other matches.
void mark_reordered(const std::vector<Match*>& stack) {
  // `ends[n]` is the last match of the best series of n + 1 matches. `previous` links each series
  // backwards.
  std::vector<Match*> ends;
  std::map<Match*, Match*> previous;
  for (Match* match : stack) {
    match->reordered = true;
    const auto end = std::ranges::lower_bound(ends, match->before, {}, &Match::before);
    previous[match] = end == ends.begin() ? nullptr : *std::prev(end);
    *(end == ends.end() ? ends.emplace(end) : end) = match;
  }
  for (Match* kept = ends.back(); kept != nullptr; kept = previous[kept]) kept->reordered = false;
}

/// Pairs parts by their surest key, then the rest by the next; parts with equal keys pair in order.
/// The removed parts come first, and then the other parts in their new order.
std::vector<Match> match_parts(std::span<const Part> before, std::span<const Part> after) {
  std::vector<const Part*> unpaired;
  std::size_t ranks = 0;
  for (const Part& part : before) {
    unpaired.push_back(&part);
    ranks = std::max(ranks, part.keys.size());
  }
  std::vector<Match> matches;
  std::vector<const Part*> added;
  for (const Part& part : after) {
    matches.push_back({nullptr, &part});
    added.push_back(&part);
  }
  for (std::size_t rank = 0; rank < ranks; ++rank) {
    const auto key_of = [rank](const Part& part) {
      return rank < part.keys.size() ? part.keys[rank] : std::string_view{};
    };
    merge::pair_by_key(unpaired, added, key_of, merge::Among::any, [&](auto& old, auto& part) {
      matches[static_cast<std::size_t>(&part - after.data())].before = &old;
    });
  }

  std::map<std::string_view, std::vector<Match*>> stacks;
  for (Match& match : matches) {
    if (match.before != nullptr && match.after->stack &&
        match.before->stack == match.after->stack) {
      stacks[*match.after->stack].push_back(&match);
    }
  }
  for (const auto& [name, stack] : stacks) mark_reordered(stack);

  std::vector<Match> all;
  all.reserve(unpaired.size() + matches.size());
  for (const Part* part : unpaired) all.push_back({part});
  all.insert(all.end(), matches.begin(), matches.end());
  return all;
}

bool mean_the_same(const Field& a, const Field& b) {
  return a.text == b.text || (!a.identity.empty() && a.identity == b.identity);
}

/// "old -> new" by the name of each field that differs.
std::map<std::string_view, std::string> changed_fields(const Fields& before, const Fields& after) {
  // A tileset may have thousands of fields, and is seldom changed.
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

/// An `.stm` file names no sheet, and so agrees with any sheet.
bool same_tile(const Tile& a, std::string_view a_sheet, const Tile& b, std::string_view b_sheet) {
  return a.number == b.number && a.flips == b.flips && a.flip_bytes == b.flip_bytes &&
         (a_sheet.empty() || b_sheet.empty() || a_sheet == b_sheet);
}

Change change_between(const Tile& before, const Tile& after) {
  if (before.empty()) return Change::added;
  return after.empty() ? Change::removed : Change::changed;
}

/// Whether a field of a map or a layer may change the picture.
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

struct Listing {
  std::string_view prefix;
  ArtComparer& art;
  Lines& lines;
  Marks* marks;
  Differences found;
  const Part* last_heading = nullptr;

  void compare_layer(const Match& match) {
    found.others += compare_values(match);
    if (marks != nullptr) marks->is_everywhere |= changes_everywhere(match, art);
    compare_cells(match);
  }

  /// Returns the number of differences.
  std::size_t compare_values(const Match& match) {
    const Part& part = match.after != nullptr ? *match.after : *match.before;
    if (match.before == nullptr || match.after == nullptr) {
      write_heading(part, match.before == nullptr ? "added" : "removed");
      for (const auto& [name, field] : part.fields.by_name())
        lines.add("  {}: {}", name, field.text);
      return 1;
    }
    auto changes = changed_fields(match.before->fields, match.after->fields);
    // A part that shows another tile or another image is listed for that, and not as repainted.
    const bool shows_the_same =
        std::ranges::none_of(std::array{"tile", "bitmap", "rectangle", "image > source"},
                             [&](const char* field) { return changes.contains(field); });
    if (shows_the_same && art.differ(match.before->artwork, match.after->artwork)) {
      changes["image"] = "repainted";
    }
    if (match.reordered) changes["drawing order"] = "moved";
    if (!changes.empty()) write_heading(part, "changed");
    for (const auto& [name, change] : changes) lines.add("  {}: {}", name, change);
    return changes.size();
  }

  void compare_cells(const Match& match) {
    const bool had_cells = match.before != nullptr && match.before->cells;
    const bool has_cells = match.after != nullptr && match.after->cells;
    if (!had_cells && !has_cells) return;
    const LayerCells& placed = has_cells ? *match.after->cells : *match.before->cells;
    if (marks != nullptr) marks->layers.push_back({placed.grid, placed.offset});
    if (had_cells && has_cells) {
      list_cells(*match.before->cells, placed, *match.after);
    } else {
      count_cells(placed, has_cells ? Change::added : Change::removed);
    }
  }

  void list_cells(const LayerCells& before, const LayerCells& after, const Part& layer) {
    // For each tile that a cell has kept, by sheet and number: how many cells show it repainted.
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> repainted;
    const auto check_art = [&](const Tile& old, const Tile& now, image::Point at) {
      if (!before.artwork_of || !after.artwork_of) return;
      const auto [cells, is_new] = repainted.try_emplace({now.sheet, now.number}, 0);
      const bool is_repainted =
          is_new ? art.differ(before.artwork_of(old), after.artwork_of(now)) : cells->second > 0;
      if (!is_repainted) return;
      ++cells->second;
      mark_cell(at, Change::changed);
    };
    std::vector<Strip> strips = before.strips;
    std::ranges::copy(after.strips, std::back_inserter(strips));
    for (const Strip& strip : merged(std::move(strips))) {
      const std::vector<Tile> old_tiles = before.read(strip);
      const std::vector<Tile> new_tiles = after.read(strip);
      for (std::size_t index = 0; index < old_tiles.size(); ++index) {
        const Tile& old = old_tiles[index];
        const Tile& now = new_tiles[index];
        if (old.empty() && now.empty()) continue;
        const std::string_view old_sheet = before.sheet_of(old);
        const std::string_view new_sheet = after.sheet_of(now);
        const image::Point at{strip.left + static_cast<int>(index), strip.y};
        if (same_tile(old, old_sheet, now, new_sheet)) {
          check_art(old, now, at);
          continue;
        }
        write_heading(layer, "changed");
        lines.add("  cell {}, {}: {} -> {}", at.x, at.y, tile_text(old, old_sheet),
                  tile_text(now, new_sheet));
        mark_cell(at, change_between(old, now));
      }
    }
    for (const auto& [tile, cells] : repainted) {
      if (cells == 0) continue;
      write_heading(layer, "changed");
      lines.add("  tile {}: repainted, in {}",
                tile_text({.number = tile.second}, after.sheet_of({tile.second, tile.first})),
                counted(cells, "cell"));
    }
  }

  /// The cells of a layer that only one side has are not worth a line each.
  void count_cells(const LayerCells& cells, Change change) {
    const std::size_t before = found.cells;
    for (const Strip& strip : cells.strips) {
      image::Point at{strip.left, strip.y};
      for (const Tile& tile : cells.read(strip)) {
        if (!tile.empty()) mark_cell(at, change);
        ++at.x;
      }
    }
    lines.add("  cells with a tile: {}", found.cells - before);
  }

  void mark_cell(image::Point at, Change change) {
    ++found.cells;
    if (marks != nullptr) marks->layers.back().add(at, change);
  }

  /// Does nothing if the last heading was this part's.
  void write_heading(const Part& part, std::string_view what) {
    if (std::exchange(last_heading, &part) != &part)
      lines.add("{}{}: {}", prefix, part.title, what);
  }
};

}  // namespace

Differences list_differences(const Contents& before, const Contents& after, std::string_view prefix,
                             ArtComparer& art, Lines& lines, Marks* marks) {
  Listing listing{prefix, art, lines, marks};
  listing.compare_layer({&before.whole, &after.whole});
  for (const auto parts : {&Contents::sheets, &Contents::prefabs}) {
    for (const Match& match : match_parts(before.*parts, after.*parts)) {
      listing.found.others += listing.compare_values(match);
    }
  }
  for (const Match& match : match_parts(before.layers, after.layers)) listing.compare_layer(match);
  const auto box = [](const Part* part) { return part != nullptr ? part->box : std::nullopt; };
  for (const Match& match : match_parts(before.objects, after.objects)) {
    if (listing.compare_values(match) == 0) continue;
    ++listing.found.objects;
    if (marks != nullptr) marks->objects.push_back({box(match.before), box(match.after)});
  }
  return listing.found;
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

#include "edkit/render/strips.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <utility>

#include "edkit/base/limits.hpp"
#include "edkit/base/parallel.hpp"
#include "edkit/render/arrange.hpp"

namespace edkit::render {
namespace {

constexpr std::size_t strip_budget = 48 * limits::mebibyte;
constexpr Rect everywhere = Rect::from_edges(-farthest, -farthest, farthest, farthest);

std::size_t weight_of(const map::Map& map) {
  std::size_t bytes = 0;
  for (const map::Tile& tile : map.tiles) {
    bytes +=
        sizeof tile + (sizeof(Rgba) * intersection(tile.source, tile.sheet_bounds()).size().area());
  }
  for (const map::Layer& layer : map.layers) {
    if (const auto* tiles = std::get_if<map::TileLayer>(&layer.content)) {
      for (const Rect block : tiles->cells->blocks)
        bytes += sizeof(map::Cell) * block.size().area();
    } else if (const auto* objects = std::get_if<map::SpriteLayer>(&layer.content)) {
      // Each sprite is in its map, in the joined map and in an index.
      bytes += 3 * sizeof(map::Sprite) * objects->sprites.size();
    }
  }
  return bytes;
}

/// Stretches one pixel over the map's bounds, beneath its layers.
void add_background(map::Map& map, Rgba color) {
  const map::Sprite sprite{.cell = map::Cell{static_cast<std::uint32_t>(map.tiles.size())},
                           .position = map::vector_of(map.bounds.origin()),
                           .scale = map::extent_of(map.bounds.size())};
  map.tiles.push_back({std::make_shared<image::Image>(Size{1, 1}, color), {0, 0, 1, 1}});
  map.layers.insert(map.layers.begin(), {.content = map::SpriteLayer{{sprite}}});
}

/// Moves a map's rectangle into the world. The result lies within `everywhere`, so that uniting
/// rectangles cannot overflow.
Rect in_world(Rect rect, Point position) {
  const auto edge = [](double at, int shift) { return floor_within_reach(at + shift); };
  return Rect::from_edges(edge(rect.x, position.x), edge(rect.y, position.y),
                          edge(rect.right(), position.x), edge(rect.bottom(), position.y));
}

/// Lays maps over one another to make one map. A tile that several maps use is added once, so it is
/// decoded once and equal cells are known to be equal.
class Joiner {
 public:
  /// `joined` has no tiles and no layers yet.
  explicit Joiner(map::Map& joined) : joined_(&joined) {}

  /// `map` has no groups. Its cells and sheets are shared, not copied.
  void add(const map::Map& map, Point position) {
    const auto cells = std::make_shared<std::vector<map::Cell>>();
    for (map::Tile tile : map.tiles) {
      for (map::Frame& frame : tile.frames) {
        map::Tile still = map.tile(frame.tile);
        still.frames.clear();
        frame.tile = add_tile(std::move(still));
      }
      cells->emplace_back(add_tile(std::move(tile)));
    }
    for (map::Layer layer : map.layers) {
      layer.offset = layer.offset + map::vector_of(position);
      if (layer.clip) layer.clip = layer.clip->moved(position);
      replace_tiles(layer, cells);
      joined_->layers.push_back(std::move(layer));
    }
  }

 private:
  /// What a tile draws, and its frames as pairs of a tile and a duration.
  using TileKey = std::pair<std::array<std::int64_t, 9>, std::vector<std::uint32_t>>;

  std::uint32_t add_tile(map::Tile tile) {
    if (tile.encoded) {
      tile.encoded = sheets_.try_emplace(tile.encoded->identity(), tile.encoded).first->second;
    }
    const auto address = [](const auto& shared) {
      return reinterpret_cast<std::intptr_t>(shared.get());
    };
    const auto [x, y, width, height] = tile.source;
    TileKey key{{address(tile.encoded), address(tile.sheet), address(tile.shapes), x, y, width,
                 height, tile.offset.x, tile.offset.y},
                {}};
    for (const map::Frame frame : tile.frames) {
      key.second.insert(key.second.end(), {frame.tile, frame.milliseconds});
    }
    const auto [place, is_new] =
        places_.try_emplace(std::move(key), static_cast<std::uint32_t>(joined_->tiles.size()));
    if (is_new) joined_->tiles.push_back(std::move(tile));
    return place->second;
  }

  map::Map* joined_;
  std::map<TileKey, std::uint32_t> places_;
  std::map<image::Sheet::Identity, std::shared_ptr<const image::Sheet>> sheets_;
};

void throw_first_error(const Diagnostics& diagnostics) {
  if (const Diagnostic* error = diagnostics.first_error()) throw InputError{*error};
}

}  // namespace

/// The maps of a world, of which only some need be in memory at a time.
class Strips::World {
 public:
  /// Reads and measures every part. An error in any part is an `InputError`.
  World(map::Map world, const Options& options, unsigned threads, Diagnostics& diagnostics)
      : options_(&options), threads_(threads), blank_{.name = world.name} {
    for (map::Part& part : world.parts) members_.push_back({std::move(part)});
    SharedNames names{options};
    parallel_for(members_.size(), threads, [&](std::size_t index) {
      Member& member = members_[index];
      member.found.attempt([&] { measure(member, names); });
    });

    Diagnostics found;
    for (Member& member : members_) {
      found.merge(std::move(member.found));
      if (blank_.grid.cell.empty()) blank_.grid = member.grid;
      blank_.bounds = enclosing(member.bounds, blank_.bounds);
      // Each map paints its own colour, and the space between maps stays clear.
      if (member.has_background) blank_.background = Rgba{};
    }
    const Location where = Location::in_file(blank_.name);
    if (!found.has_errors()) names.report_unknown(where, found);
    diagnostics.merge(found);
    throw_first_error(found);
    names.warn_of_nothing_shown(where, diagnostics);
    blank_.line_width = line_width_for(blank_, options);
  }

  /// Has the world's name, grid and canvas, and no layers.
  const map::Map& blank() const { return blank_; }
  /// Rows that cut `area` into strips, so that the maps which begin in a strip take
  /// only a few megabytes.
  std::vector<int> cuts(Rect area) const {
    std::map<int, std::size_t> weights_by_top;
    for (const std::size_t index : crossing(area)) {
      weights_by_top[std::max(members_[index].reach.y, area.y)] += members_[index].weight;
    }
    std::vector<int> rows;
    std::size_t added = 0;
    for (const auto& [top, weight] : weights_by_top) {
      if (added > 0 && added + weight > strip_budget) {
        rows.push_back(top);
        added = 0;
      }
      added += weight;
    }
    return rows;
  }

  /// The maps that draw on `area`, by their places in the order of drawing.
  std::vector<std::size_t> crossing(Rect area) const {
    // The maps were measured with lines of the usual width. A pin is the tallest shape.
    constexpr double pin_height = 17;
    const int margin = floor_within_reach((blank_.line_width - map::Map{}.line_width) * pin_height);
    area = enclosing(area.moved({-margin, -margin}), area.moved({margin, margin}));
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < members_.size(); ++index) {
      if (!intersection(members_[index].reach, area).empty()) found.push_back(index);
    }
    return found;
  }

  /// Arranges and joins the given maps. All other maps leave memory.
  map::Map join(const std::vector<std::size_t>& members) {
    for (std::size_t index = 0; index < members_.size(); ++index) {
      if (!std::ranges::binary_search(members, index)) members_[index].arranged.reset();
    }
    parallel_for(members.size(), threads_, [&](std::size_t index) {
      Member& member = members_[members[index]];
      if (member.arranged) return;
      Diagnostics repeated;
      map::Map map = member.part.read(repeated);
      throw_first_error(repeated);
      member.arranged = arranged(std::move(map), member.part);
    });
    map::Map joined = blank_;
    Joiner joiner{joined};
    for (const std::size_t index : members)
      joiner.add(*members_[index].arranged, members_[index].part.position);
    return joined;
  }

 private:
  /// A part, and what its first reading showed.
  struct Member {
    map::Part part;
    Diagnostics found;
    map::Grid grid;
    bool has_background = false;
    /// What the map adds to the world's canvas.
    Rect bounds;
    /// The world's pixels that the map may change.
    Rect reach;
    /// Roughly the bytes that drawing the map takes.
    std::size_t weight = 0;
    std::optional<map::Map> arranged;
  };

  void measure(Member& member, SharedNames& names) {
    map::Map map = member.part.read(member.found);
    if (member.found.has_errors()) return;
    names.add(map);
    member.grid = map.grid;
    member.has_background = map.background.has_value();
    map = arranged(std::move(map), member.part);

    const Point position = member.part.position;
    const PlacedMap placed{map};
    const bool grows = options_->extent == Extent::all;
    member.bounds = in_world(grows ? placed.extend(map.bounds) : map.bounds, position);
    for (const Rect rect : placed.outline(everywhere)) {
      member.reach = enclosing(member.reach, in_world(rect, position));
    }
    member.weight = weight_of(map);
    // A small world is read only once.
    const std::size_t so_far = total_weight_ += member.weight;
    if (so_far <= strip_budget) member.arranged = std::move(map);
  }

  map::Map arranged(map::Map map, const map::Part& part) const {
    Options own = *options_;
    if (own.view) own.view = in_world(*own.view, Point{} - part.position);
    map = arrange(std::move(map), own);
    if (!own.background && map.background) add_background(map, *map.background);
    if (part.is_clipped) {
      for (map::Layer& layer : map.layers) layer.clip = map.bounds;
    }
    return map;
  }

  const Options* options_;
  unsigned threads_;
  map::Map blank_;
  std::vector<Member> members_;
  std::atomic<std::size_t> total_weight_ = 0;
};

Strips::Strips(map::Map map, const Options& options, unsigned threads, Diagnostics& diagnostics)
    : threads_(threads) {
  if (map.parts.empty()) {
    SharedNames names{options};
    names.check_alone(map);
    names.warn_of_nothing_shown(Location::in_file(map.name), diagnostics);
    map.line_width = line_width_for(map, options);
    placed_ = std::make_shared<PlacedMap>(arrange(std::move(map), options));
  } else {
    world_ = std::make_shared<World>(std::move(map), options, threads, diagnostics);
    placed_ = std::make_shared<PlacedMap>(world_->blank());
  }
  area_ = chosen_area(*placed_, options, diagnostics);
  placed_->decode(area_, threads);
  if (world_) cuts_ = world_->cuts(area_);
}

void Strips::load(Rect rows) {
  std::vector<std::size_t> needed = world_->crossing(is_single() ? area_ : rows);
  if (std::ranges::includes(loaded_, needed)) return;
  placed_.reset();
  loaded_ = std::move(needed);
  placed_ = std::make_shared<PlacedMap>(world_->join(loaded_));
  placed_->decode(area_, threads_);
}

void Strips::for_each(const Framing& framing, Rect window,
                      const std::function<void(const SharedMap&, Rect)>& use) {
  int top = window.y;
  const auto use_down_to = [&](int bottom) {
    if (bottom <= top) return;
    const Rect part = Rect::from_edges(window.x, top, window.right(), bottom);
    if (world_) load(framing.source_of(part));
    use(placed_, part);
    top = bottom;
  };
  for (const int cut : cuts_) {
    const std::int64_t map_rows = std::clamp(cut - framing.area.y, 0, framing.area.height);
    const auto row = static_cast<int>(map_rows * framing.size.height / framing.area.height);
    use_down_to(std::min(row, window.bottom()));
  }
  use_down_to(window.bottom());
}

void Strips::for_each_area(const std::function<void(const PlacedMap&, Rect)>& use) {
  const Framing framing{area_, area_.size()};
  for_each(framing, framing.whole(),
           [&](const SharedMap& map, Rect part) { use(*map, framing.source_of(part)); });
}

}  // namespace edkit::render

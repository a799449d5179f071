#include "edkit/merge/shift.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "edkit/merge/node.hpp"

namespace edkit::merge {
namespace {

using image::Point;

/// A landmark that occurs twice has no place.
using Landmarks = std::unordered_map<Digest, std::optional<Point>>;

std::pair<int, int> block_of(Point cell) {
  constexpr int side = 8;
  return {image::floor_div(cell.x, side), image::floor_div(cell.y, side)};
}

void add_landmark(Digest digest, Point cell, Landmarks& landmarks) {
  const auto [landmark, is_new] = landmarks.try_emplace(digest, cell);
  if (!is_new) landmark->second.reset();
}

/// The square of cells around each tile. A tile counts without its tileset, which may be renamed.
void add_patches(const tiled::Document& map, const tiled::Cells& cells, int radius,
                 Landmarks& landmarks) {
  const image::Rect bounds = cells.bounds();
  const image::Rect padded{bounds.x - radius, bounds.y - radius, bounds.width + (2 * radius),
                           bounds.height + (2 * radius)};
  std::vector<tiled::Gid> tiles(padded.size().area());
  const auto tile_at = [&](int x, int y) -> tiled::Gid& {
    return tiles[image::Size{padded.width, y - padded.y}.area() +
                 static_cast<std::size_t>(x - padded.x)];
  };
  std::vector<Point> centres;
  cells.for_each_run(bounds, [&](Point cell, std::span<const tiled::Gid> run) {
    for (const tiled::Gid gid : run) {
      const auto tile = gid != 0 ? map.tile_of(gid) : std::nullopt;
      if (gid != 0) centres.push_back(cell);
      tile_at(cell.x++, cell.y) = tile ? tile->id + 1 + (gid & ~tiled::gid_number) : gid;
    }
  });
  for (const Point centre : centres) {
    Digest patch = 0;
    for (int y = centre.y - radius; y <= centre.y + radius; ++y) {
      for (int x = centre.x - radius; x <= centre.x + radius; ++x)
        patch = mix(patch, tile_at(x, y));
    }
    add_landmark(patch, centre, landmarks);
  }
}

/// With no radius, the landmarks are the objects.
Landmarks landmarks_of(const tiled::Document& map, std::optional<int> radius) {
  Landmarks landmarks;
  const image::Size step = object_step(map);
  tiled::for_each_layer(map.layers, [&](const tiled::Layer& layer) {
    if (radius && layer.cells) add_patches(map, *layer.cells, *radius, landmarks);
    if (radius) return;
    for (const tiled::Object& object : layer.objects) {
      const Point pixel{static_cast<int>(std::lround(object.position.x)),
                        static_cast<int>(std::lround(object.position.y))};
      const Point cell{image::floor_div(pixel.x, step.width),
                       image::floor_div(pixel.y, step.height)};
      add_landmark(
          digest_of(object.id, object.name, object.class_name, object.size.x, object.size.y,
                    pixel.x - (cell.x * step.width), pixel.y - (cell.y * step.height)),
          cell, landmarks);
    }
  });
  return landmarks;
}

std::size_t count_placed(const Landmarks& landmarks) {
  return static_cast<std::size_t>(
      std::ranges::count_if(landmarks, [](const auto& each) { return each.second.has_value(); }));
}

/// The offset must have more votes than any other, and those of a fair share of the landmarks.
std::optional<Shift> vote(const Landmarks& before, const Landmarks& after) {
  std::map<std::pair<int, int>, std::vector<Point>> voters;
  std::size_t total = 0;
  for (const auto& [digest, cell] : before) {
    const auto found = after.find(digest);
    if (!cell || found == after.end() || !found->second) continue;
    voters[{found->second->x - cell->x, found->second->y - cell->y}].push_back(*cell);
    ++total;
  }
  const auto votes = [](const auto& candidate) { return candidate.second.size(); };
  const auto best = std::ranges::max_element(voters, {}, votes);
  if (best == voters.end() || std::ranges::count(voters, votes(*best), votes) > 1 ||
      votes(*best) * 4 < std::min(count_placed(before), count_placed(after))) {
    return std::nullopt;
  }
  Shift shift{{best->first.first, best->first.second}, {}, votes(*best) * 5 >= total * 4};
  for (const auto& [offset, cells] : voters) {
    for (const Point cell : cells) shift.support[block_of(cell)] += offset == best->first ? 1 : -1;
  }
  return shift;
}

}  // namespace

bool Shift::holds_at(Point cell) const {
  const auto block = support.find(block_of(cell));
  return block != support.end() && block->second != 0 ? block->second > 0 : is_general;
}

std::optional<Shift> find_shift(const tiled::Document& before, const tiled::Document& after) {
  if (before.orientation != after.orientation || before.grid.cell != after.grid.cell) return {};
  if (after.infinite || (!before.infinite && before.size == after.size)) return Shift{};
  if (before.infinite) return {};
  // The objects of a map with staggered rows or columns do not move by whole cells.
  const bool is_staggered = after.orientation == tiled::Orientation::staggered ||
                            after.orientation == tiled::Orientation::hexagonal;
  bool is_blank = true;
  for (const std::optional<int> radius : {std::optional{2}, {1}, {}, {0}}) {
    const Landmarks old = landmarks_of(before, radius);
    is_blank &= old.empty();
    auto shift = vote(old, landmarks_of(after, radius));
    if (shift) return is_staggered && shift->by != Point{} ? std::nullopt : shift;
  }
  return is_blank ? std::optional{Shift{}} : std::nullopt;
}

image::Size object_step(const tiled::Document& map) {
  const image::Size cell = map.grid.cell;
  return {map.orientation == tiled::Orientation::isometric ? cell.height : cell.width, cell.height};
}

}  // namespace edkit::merge

#include "edkit/inspect/check/world_checks.hpp"

#include <algorithm>

namespace edkit::inspect {
namespace {

struct MapArea {
  const formats::PlacedMap* map;
  image::Rect area;
};

struct Overlap {
  const formats::PlacedMap* upper;
  const formats::PlacedMap* lower;
  image::Size size;
};

/// For each map, the first earlier one that it covers a part of.
std::vector<Overlap> overlaps_among(std::span<const MapArea> maps) {
  std::vector<Overlap> overlaps;
  for (auto upper = maps.begin(); upper != maps.end(); ++upper) {
    const auto lower = std::find_if(maps.begin(), upper, [&](const MapArea& each) {
      return !intersection(each.area, upper->area).empty() && each.map->depth == upper->map->depth;
    });
    if (lower == upper) continue;
    overlaps.push_back({upper->map, lower->map, intersection(lower->area, upper->area).size()});
  }
  return overlaps;
}

}  // namespace

void check_world(const formats::World& world,
                 const std::function<image::Rect(const formats::Entry&)>& bounds_of,
                 Diagnostics& diagnostics) {
  std::vector<MapArea> maps;
  maps.reserve(world.maps.size());
  for (const formats::PlacedMap& map : world.maps) {
    maps.push_back({&map, bounds_of(map.entry).moved(map.position)});
  }
  const std::vector<Overlap> overlaps = overlaps_among(maps);
  constexpr std::size_t most_by_accident = 5;
  for (const auto& [upper, lower, size] : overlaps) {
    Diagnostic& found =
        diagnostics.warning(upper->at, "world-overlap", "'{}' covers {} x {} pixels of '{}'",
                            upper->entry.name, size.width, size.height, lower->entry.name);
    if (overlaps.size() <= most_by_accident) continue;
    found.message += fmt::format(", and {} more maps cover others", overlaps.size() - 1);
    return;
  }
}

}  // namespace edkit::inspect

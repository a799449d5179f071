#include <algorithm>

#include "edkit/inspect/check/checks.hpp"

namespace edkit::inspect {

void check_world(const formats::World& world,
                 const std::map<formats::Entry::Key, image::Rect>& bounds, const Files& files,
                 Diagnostics& diagnostics) {
  struct MapArea {
    const formats::PlacedMap* map;
    image::Rect area;
  };
  std::vector<MapArea> earlier;
  Diagnostics overlaps;
  for (const formats::PlacedMap& map : world.maps) {
    const auto known = bounds.find(map.entry.key(files));
    if (known == bounds.end()) continue;
    const image::Rect area = known->second.moved(map.position);
    const auto lower = std::ranges::find_if(earlier, [&](const MapArea& each) {
      return !intersection(each.area, area).empty() && each.map->depth == map.depth;
    });
    if (lower != earlier.end()) {
      const image::Rect shared = intersection(lower->area, area);
      overlaps.warning(map.at, "world-overlap", "'{}' covers {} x {} pixels of '{}'",
                       map.entry.name, shared.width, shared.height, lower->map->entry.name);
    }
    earlier.push_back({&map, area});
  }
  constexpr std::size_t most_by_accident = 5;
  if (overlaps.warning_count() <= most_by_accident) {
    diagnostics.merge(std::move(overlaps));
  } else {
    diagnostics.add(overlaps.all().front()).message +=
        fmt::format(", and {} more maps cover others", overlaps.warning_count() - 1);
  }
}

}  // namespace edkit::inspect

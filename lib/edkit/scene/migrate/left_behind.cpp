#include "edkit/scene/migrate/left_behind.hpp"

#include <algorithm>
#include <set>

#include "edkit/scene/assets.hpp"

namespace edkit::scene {
namespace {

/// A script names a bitmap only to show it, or to give it a slot.
void report_unshown_bitmaps(const Scene& scene, Losses& losses) {
  std::set<std::string> shown = bitmaps_shown(scene);
  for (const Prefab& prefab : scene.prefabs) shown.insert(prefab.bitmap);
  for (const Bitmap& bitmap : scene.bitmaps) {
    if (bitmap.is_explicit || shown.contains(bitmap.name)) continue;
    losses.leave_behind(
        scene.locate(bitmap.image.named_at),
        fmt::format("left behind: the use of '{}', which nothing shows", bitmap.name));
  }
}

}  // namespace

void report_left_behind(std::span<const Scene* const> scenes, Losses& losses) {
  Extras all;
  bool has_numbers = false;
  for (const Scene* scene : scenes) {
    for (const auto& [file, lines] : scene->extras.behaviour_lines)
      all.behaviour_lines[file] = lines;
    report_unshown_bitmaps(*scene, losses);
    all.sounds = std::max(all.sounds, scene->extras.sounds);
    has_numbers =
        has_numbers || scene->index || std::ranges::any_of(scene->prefabs, &Prefab::is_numbered);
  }
  leave_behind(all, losses);
  if (has_numbers) losses.leave_behind({}, "left behind: scene indexes and prefab numbers");
}

}  // namespace edkit::scene

#include "edkit/scene/migrate/left_behind.hpp"

#include <algorithm>
#include <set>

namespace edkit::scene {
namespace {

/// A script names a bitmap only to show it, or to give it a slot.
void tell_of_idle_bitmaps(const Scene& scene, Losses& losses) {
  std::set<std::string_view> shown;
  for (const Layer& layer : scene.layers) shown.insert(layer.tileset);
  for (const Prefab& prefab : scene.prefabs) shown.insert(prefab.bitmap);
  for (const Object& object : scene.objects) shown.insert(object.bitmap);
  for (const Bitmap& bitmap : scene.bitmaps) {
    if (bitmap.is_explicit || shown.contains(bitmap.name)) continue;
    losses.leave_behind(
        scene.locate(bitmap.image.named_at),
        fmt::format("left behind: the use of '{}', which nothing shows", bitmap.name));
  }
}

}  // namespace

void tell_what_stays_behind(std::span<Scene* const> scenes, Losses& losses) {
  Extras all;
  bool has_numbers = false;
  for (const Scene* scene : scenes) {
    for (const auto& [file, lines] : scene->extras.behaviour_lines)
      all.behaviour_lines[file] = lines;
    tell_of_idle_bitmaps(*scene, losses);
    all.sounds = std::max(all.sounds, scene->extras.sounds);
    has_numbers =
        has_numbers || scene->index || std::ranges::any_of(scene->prefabs, &Prefab::is_numbered);
  }
  losses.leave_behind(all);
  if (has_numbers) losses.leave_behind({}, "left behind: scene indexes and prefab numbers");
}

}  // namespace edkit::scene

#include "edkit/scene/migrate/side_effects.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "edkit/base/text.hpp"
#include "edkit/scene/assets.hpp"

namespace edkit::scene {
namespace {

/// Each prefab takes the lowest number that is free.
std::map<int, std::string> numbers_for(std::span<const std::string> names, const Tables& shared) {
  std::map<int, std::string> numbered;
  int number = 0;
  for (const std::string& name : names) {
    while (std::ranges::count(shared.prefabs, number, &Prefab::number) > 0) ++number;
    numbered[number++] = name;
  }
  return numbered;
}

void check_own_prefabs(const Scene& neighbour, const std::map<int, std::string>& added,
                       Diagnostics& diagnostics) {
  for (const auto& [number, name] : added) {
    for (const Prefab& own : neighbour.prefabs) {
      const bool has_number = own.is_numbered && own.number == number;
      if (!has_number && !equal_ignoring_case(own.name, name)) continue;
      diagnostics.error(own.defined_at, "overwrite",
                        "adding prefab '{}' to {} would break scene '{}', which has its own with "
                        "that {}; move this one there first",
                        name, layout::prefabs_file, neighbour.name, has_number ? "number" : "name");
    }
  }
}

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

void check_neighbours(Project& project, std::span<const SceneOutput> scenes,
                      std::span<const std::string> prefabs, Diagnostics& diagnostics) {
  const Files& files = project.assets().files();
  std::set<std::string> replaced;
  std::map<std::string, const Scene*> by_name;
  for (const SceneOutput& output : scenes) {
    replaced.insert(files.identity(output.script.path));
    by_name[to_lower(output.scene->name)] = output.scene;
  }
  const auto added = numbers_for(prefabs, project.tables());

  const auto check = [&](const Path& file) {
    Diagnostics its_own;
    for (const SceneEntry& entry : project.scenes_in(file, its_own)) {
      if (const auto twin = by_name.find(to_lower(entry.name)); twin != by_name.end()) {
        diagnostics.warning(twin->second->locate(twin->second->defined_at), "duplicate",
                            "the project has a scene '{}' already, in '{}'; rename one of them",
                            entry.name, file.string());
      }
      if (!added.empty()) check_own_prefabs(entry.read(its_own), added, diagnostics);
    }
  };
  for (const Path& file : project.scene_files()) {
    try {
      if (!replaced.contains(files.identity(file))) check(file);
    } catch (const InputError&) {
      continue;  // the neighbour is broken already
    }
  }
}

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

bool needs_own_words(const Scene& scene) {
  const auto needs_them = [](const Fields& fields) {
    return fields.transform != Transform{} || !fields.custom.empty();
  };
  return std::ranges::any_of(scene.prefabs, needs_them) ||
         std::ranges::any_of(scene.objects, needs_them);
}

void report_own_words(Project& project, Diagnostics& diagnostics) {
  if (project.assets().locator().find("edkit.f").exists()) return;
  diagnostics.add(Severity::note, {}, "own-words",
                  "the engine has no words for scale, rotation or custom fields; copy "
                  "share/edkit/edkit.f into the project, and include it before the prefabs");
}

}  // namespace edkit::scene

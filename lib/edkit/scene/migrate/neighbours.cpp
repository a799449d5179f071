#include "edkit/scene/migrate/neighbours.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "edkit/base/text.hpp"

namespace edkit::scene {
namespace {

/// Each takes the lowest number that is free.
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

}  // namespace

void check_neighbours(Project& project, std::span<const SceneOutput> scenes,
                      std::span<const std::string> prefabs, Diagnostics& diagnostics) {
  const Files& files = project.assets().files();
  std::set<std::string> replaced;
  std::map<std::string, const Scene*> by_name;
  for (const auto& [scene, script] : scenes) {
    replaced.insert(files.identity(script.path));
    by_name[to_lower(scene->name)] = scene;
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
      continue;  // it is broken already
    }
  }
}

}  // namespace edkit::scene

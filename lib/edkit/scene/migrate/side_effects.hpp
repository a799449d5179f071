#pragma once

#include <span>
#include <string>

#include "edkit/scene/migrate/relocation.hpp"
#include "edkit/scene/project/project.hpp"

/// What the user must be told when scenes are written into a project.
namespace edkit::scene {

/// Reports each new scene that has the name of a scene in the project, and each new prefab that has
/// the name or the number of a prefab that such a scene defines for itself.
void check_neighbours(Project& project, std::span<const SceneOutput> scenes,
                      std::span<const std::string> prefabs, Diagnostics& diagnostics);

/// Notes what the scenes' sources have and scripts in the named dialect cannot hold.
void report_left_behind(std::span<const Scene* const> scenes, Losses& losses);

/// Whether a prefab or an object has a transform or a custom field, for which the engine has no
/// words.
bool needs_own_words(const Scene& scene);
/// Notes that the game must load `edkit.f`, unless the project has that file.
void report_own_words(Project& project, Diagnostics& diagnostics);

}  // namespace edkit::scene

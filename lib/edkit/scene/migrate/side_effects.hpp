#pragma once

#include <span>
#include <string>

#include "edkit/scene/migrate/relocation.hpp"
#include "edkit/scene/project/project.hpp"

/// What the user must be told when scenes are written into a project.
namespace edkit::scene {

/// Reports what new scenes and prefabs would do to the scenes that the project keeps: take the name
/// of one, or the name or the number of a prefab that one defines for itself.
void check_neighbours(Project& project, std::span<const SceneOutput> scenes,
                      std::span<const std::string> prefabs, Diagnostics& diagnostics);

/// Tells of what the scenes' sources have, and their scripts in the named dialect will not.
void report_left_behind(std::span<const Scene* const> scenes, Losses& losses);

}  // namespace edkit::scene

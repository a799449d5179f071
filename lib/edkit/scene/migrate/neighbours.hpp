#pragma once

#include <span>

#include "edkit/scene/project/project.hpp"

namespace edkit::scene {

/// What a conversion brings into a project.
struct Newcomers {
  struct WrittenScene {
    const Scene* scene;
    Path file;
  };

  std::vector<WrittenScene> scenes;
  /// The names of the prefabs for the end of `prefabs.f`.
  std::vector<std::string> prefabs;
};

/// Reports what they would do to the scenes that the project keeps: take the name of one, or the
/// name or the number of a prefab that one defines for itself.
void check_neighbours(Project& project, const Newcomers& newcomers, Diagnostics& diagnostics);

}  // namespace edkit::scene

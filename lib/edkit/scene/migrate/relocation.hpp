#pragma once

#include <span>

#include "edkit/base/losses.hpp"
#include "edkit/scene/project/project.hpp"
#include "edkit/scene/scene.hpp"

namespace edkit::scene {

/// A scene, and the script that it will be.
struct SceneOutput {
  Scene* scene;
  Destination script;
};

/// Moves scenes into `target`: gives them, their prefabs, bitmaps and maps names that a script can
/// spell and that lie in the layout, and copies the files there. Every object then has a prefab.
void relocate(std::span<const SceneOutput> scenes, Project& target, Files& files, Losses& losses);

}  // namespace edkit::scene

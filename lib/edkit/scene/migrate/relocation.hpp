#pragma once

#include <span>

#include "edkit/scene/losses.hpp"
#include "edkit/scene/migrate/source_writer.hpp"
#include "edkit/scene/project/project.hpp"
#include "edkit/scene/scene.hpp"

namespace edkit::scene {

/// Moves scenes into `target`: gives them, their prefabs, bitmaps and maps names that a script can
/// spell and that lie in the layout, and copies the files there. Every object then has a prefab.
void relocate(std::span<Scene* const> scenes, Project& target, SourceWriter& out, Losses& losses);

}  // namespace edkit::scene

#pragma once

#include <span>

#include "edkit/base/disk.hpp"
#include "edkit/scene/losses.hpp"
#include "edkit/scene/migrate/source_writer.hpp"
#include "edkit/scene/scene.hpp"

/// Writes scenes in the named dialect, with all that they need: object lists, prefabs (appended to
/// `prefabs.f`), maps, bitmaps and tile attributes. Names and paths may hold anything: those that a
/// script cannot spell, or that lie outside the layout, are changed. Automatic slots and prefab
/// numbers are not used.
namespace edkit::scene {

/// Writes `file`, and the rest into the project that it lies in, or else into its own folder.
/// It replaces an earlier version of the scene and its list that it wrote, and nobody has edited.
void write_scene(Scene scene, const Path& file, SourceWriter& out, Losses& losses);

/// Writes a project at `root`. `shared` holds what the scenes start from, and may be empty.
void write_project(Tables shared, std::span<Scene> scenes, const Path& root, SourceWriter& out,
                   Losses& losses);

}  // namespace edkit::scene

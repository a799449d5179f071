#pragma once

#include <span>

#include "edkit/base/files.hpp"
#include "edkit/base/losses.hpp"
#include "edkit/scene/scene.hpp"

/// Writes scenes in the named dialect, with all that they need: object lists, prefabs (appended to
/// `prefabs.f`), maps, bitmaps and tile attributes. Names and paths may hold anything: those that a
/// script cannot spell, or that lie outside the layout, are changed. Automatic slots and prefab
/// numbers are not used. A script that a person wrote is edited: see script_editor.hpp.
namespace edkit::scene {

/// Writes `script`, and the rest into the project that it lies in, or else into its own folder.
void write_scene(Scene scene, const Destination& script, Files& files, Losses& losses);

struct ProjectScene {
  Scene scene;
  /// Where its script goes, from `data/scenes`.
  Path folder;
};

/// Writes a project at `root`. `shared` holds what the scenes start from, and may be empty.
void write_project(Tables shared, std::span<ProjectScene> scenes, const Path& root, Files& files,
                   Losses& losses);

}  // namespace edkit::scene

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "edkit/base/files.hpp"
#include "edkit/base/losses.hpp"
#include "edkit/scene/scene.hpp"

/// Writes scenes in the named dialect, with all that they need: object lists, prefabs (appended to
/// `prefabs.f`), maps, bitmaps and tile attributes. A name or a path is changed if a
/// script cannot spell it, or if it lies outside the layout. Automatic slots and prefab
/// numbers are not used. A script that a person wrote is edited: see script_editor.hpp.
namespace edkit::scene {

class Project;

/// A scene, and the script that it will be.
struct SceneOutput {
  Scene* scene;
  Destination script;
  /// The scene holds the project's own changes too, so its files are edited without a refusal.
  bool is_return = false;
  /// The script exists, and its objects are in a binary list.
  bool is_indexed = false;
};

struct WriteOptions {
  /// Overrides what the values in the project's binary lists suggest.
  std::optional<IolNumbers> iol_numbers;
  /// Runs first, once the project is locked and read. It may change or remove outputs.
  void (*prepare)(std::vector<SceneOutput>&, Project&, Files&, Losses&) = nullptr;
};

/// Writes `script`, and the rest into the project that it lies in, or else into its own folder.
void write_scene(Scene scene, const Destination& script, Files& files, Losses& losses,
                 const WriteOptions& options = {});

struct ProjectScene {
  Scene scene;
  /// Where its script goes, from `data/scenes`.
  Path folder;
};

/// Writes a project at `root`. `shared` holds what the scenes start from, and may be empty.
void write_project(Tables shared, std::span<ProjectScene> scenes, const Path& root, Files& files,
                   Losses& losses, const WriteOptions& options = {});

}  // namespace edkit::scene

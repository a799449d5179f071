#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/scene/project/asset_cache.hpp"
#include "edkit/scene/reader.hpp"
#include "edkit/scene/script/machine.hpp"

namespace edkit::scene {

/// The path of a scene's object list, from the scene's folder.
std::string list_path_of(const SceneDraft& draft);

// Each turns a draft into values: slots into bitmaps, and paths into files.
Tables resolve(const TablesDraft& draft, AssetCache& assets, Diagnostics& diagnostics);
/// `folder` holds the scene's file, and is a path from the root.
Scene resolve(SceneDraft draft, const std::string& folder, AssetCache& assets, bool allow_missing,
              Diagnostics& diagnostics);

/// Reports each layer that cannot cut tiles from its sheet, or has the sheet in a slot for sprites.
/// Warns if the scene has more objects, or a layer more cells, than the engine has room for.
void check_for_engine(const Scene& scene, Diagnostics& diagnostics);

/// A project whose shared files have been read. The project must outlive the entries that it gives.
/// Safe to share between threads.
class Project {
 public:
  /// A run is about to write the files of `new_scenes`, and to end `prefabs.f` with `new_prefabs`.
  /// That text may be null, and must outlive the project.
  Project(Path root, image::ImageCache& images, ReadOptions options, Diagnostics& diagnostics,
          std::span<const Scene* const> new_scenes = {}, const Source* new_prefabs = nullptr);

  AssetCache& assets() { return assets_; }
  Locator& locator() { return assets_.locator(); }
  Files& files() const { return assets_.files(); }
  const Tables& tables() const { return tables_; }
  const Slots& slots() const { return shared_.slots; }

  /// Whether `\\` comments out the end of the last shared file, usually `prefabs.f`.
  bool ends_in_comment() const { return scope_->ends_in_comment; }
  /// The scene files in the root, and at any depth in `data/`.
  std::vector<Path> scene_files();
  std::vector<SceneEntry> scenes_in(const Path& file, Diagnostics& diagnostics);
  /// The same for a caller that has no use for the faults. Empty if the file cannot be read.
  std::vector<SceneEntry> peek_scenes(const Path& file);
  /// A machine that has read the shared files, and is ready for a scene file.
  Machine scene_file_machine(bool allow_missing, Diagnostics& diagnostics);

 private:
  Scene finish(SceneDraft draft, std::shared_ptr<const Scope> scope, const std::string& folder,
               Diagnostics& diagnostics);

  AssetCache assets_;
  ReadOptions options_;
  TablesDraft shared_;
  std::shared_ptr<const Scope> scope_;
  Tables tables_;
  bool is_valid_ = true;
};

}  // namespace edkit::scene

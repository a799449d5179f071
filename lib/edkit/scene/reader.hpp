#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"
#include "edkit/image/image_cache.hpp"
#include "edkit/scene/scene.hpp"

namespace edkit::scene {

class Project;

/// The files that a job cannot do without. A missing one is the error `missing-file`.
enum class Needs : std::uint8_t {
  /// The scene keeps whatever refers to a missing file, with an `Asset` that does not exist.
  nothing,
  /// The maps, and the bitmaps that a layer or an object shows.
  picture,
  /// The size of every map and bitmap. A compiled scene has them already.
  sizes,
  /// Every map and bitmap.
  everything,
};

struct ReadOptions {
  Needs needs = Needs::everything;
  /// A missing file or an undefined prefab is a warning, and what depends on it is left out.
  bool allow_missing = false;
  /// Overrides what the values in a binary object list suggest.
  std::optional<IolNumbers> iol_numbers;
  /// Overrides the search for the project root.
  std::optional<Path> root;
};

/// A scene that has been found and not yet read.
struct SceneEntry {
  std::string name;
  Path file;
  /// Entries may be read in parallel. The scene is sound only if no error was reported.
  std::function<Scene(Diagnostics&)> read;
};

/// The way in to scenes of every dialect, and to compiled ones. It reads what a project's scenes
/// share once, and reports the faults there once. Safe to share between threads.
class Reader {
 public:
  Reader(image::ImageCache& images, ReadOptions options);
  ~Reader();

  /// The scenes of a script, of an object list, of a compiled scene, or of a whole project named by
  /// its folder or by a file that its scenes share. With a `name`, the one that has it: none is an
  /// `InputError`.
  std::vector<SceneEntry> find(const Path& input, const std::optional<std::string>& name,
                               Diagnostics& diagnostics);
  /// The only scene that `find` gives.
  Scene read(const Path& input, const std::optional<std::string>& name, Diagnostics& diagnostics);

  /// The root of the project that `input` is, or lies in.
  Path root_of(const Path& input);
  /// That project's bitmaps and prefabs before any scene is read, missing files included.
  const Tables& tables(const Path& input, Diagnostics& diagnostics);
  /// The same with each missing file reported, and left out with what depends on it.
  Tables usable_tables(const Path& input, Diagnostics& diagnostics);

  image::ImageCache& images() const { return *images_; }
  Files& files() const { return images_->files(); }
  const ReadOptions& options() const { return options_; }

 private:
  Project& project_at(const Path& root, Diagnostics& diagnostics);

  image::ImageCache* images_;
  ReadOptions options_;
  std::mutex mutex_;
  std::map<Path, Path> roots_;
  std::map<std::string, std::unique_ptr<Project>> projects_;
};

/// Keeps the entries of `input` that have `name`, in any case. None is an `InputError`.
void select_scene(std::vector<SceneEntry>& entries, const std::string& name, const Path& input);
InputError no_scene_in(const Path& input);
/// Any count but one is an `InputError` that says how to choose.
const SceneEntry& only_scene(const std::vector<SceneEntry>& entries, const Path& input);

/// Whether a file's ending is that of a script: `.f`.
bool is_script(const Path& path);
/// Whether a file is a compiled scene: YAML by its ending, JSON (which Tiled writes too) by its
/// `format` key.
bool is_compiled_scene(const Path& path, Files& files);
/// Whether `Reader` knows an input as its own: a folder, a script, a list or a compiled scene.
bool holds_scenes(const Path& path, Files& files);

}  // namespace edkit::scene

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/files.hpp"
#include "edkit/base/letter_case.hpp"
#include "edkit/base/walk.hpp"
#include "edkit/scene/scene.hpp"

/// Where a project keeps its files. A path here is a string from the root, with `/`.
namespace edkit::scene {

namespace layout {

constexpr std::string_view data_folder = "data";
constexpr std::string_view bitmap_folder = "data/bitmaps";
constexpr std::string_view level_folder = "data/levels";
constexpr std::string_view scene_folder = "data/scenes";

constexpr std::string_view data_file = "data.f";
constexpr std::string_view scripts_file = "scripts.f";
constexpr std::string_view prefabs_file = "prefabs.f";
constexpr std::string_view scenes_file = "scenes.f";

constexpr std::string_view script_ending = ".f";
constexpr std::string_view project_ending = ".gsp.f";
constexpr std::string_view scene_ending = ".scn.f";
constexpr std::string_view list_ending = ".obj.f";
constexpr std::string_view binary_list_ending = ".iol";

}  // namespace layout

/// `path` as seen from `folder`, with `\` as `/`, and with `.` and `..` resolved on the text.
std::string join_paths(std::string_view folder, std::string_view path);
std::string bitmap_path(std::string_view name);
std::string bitmap_name(std::string_view path);
/// An image that already lies among a project's bitmaps keeps the name that it has there.
std::string bitmap_name_of_file(const Path& file, const Files& files);
/// The object list of a scene that names none.
std::string default_list_path(std::string_view scene_name);
/// The object list of a scene in the indexed dialects, from the root.
std::string binary_list_path(std::string_view scene_name);
/// The file's name without `ending`, if it has that in any case.
std::optional<std::string> name_before(const Path& file, std::string_view ending);

/// The folder that holds `file`; "." rather than nothing.
Path folder_of(const Path& file);
/// The nearest folder, from `folder` upward, that holds a project file, `prefabs.f` or `scenes.f`.
std::optional<Path> find_marked_root(const Path& folder, const Files& files);
/// The parent of the nearest folder named `data`, from `folder` upward.
std::optional<Path> find_data_root(const Path& folder, const Files& files);

/// Finds a project's files as Windows, where the engine ran, would. Safe to share between threads.
class Locator {
 public:
  Locator(Path root, const Files& files) : root_(std::move(root)), files_(&files), finder_(files) {}

  const Path& root() const { return root_; }
  /// Where `path` would be on disk.
  Path on_disk(std::string_view path) const { return path_in(root_, path); }
  /// A file or folder on disk as a path from the root.
  std::string from_root(const Path& file) const;

  /// Finds `path` in any letter case.
  Asset find(std::string_view path, Span named_at = {});
  /// To end the message about a missing file.
  std::string hint(std::string_view path);
  /// The names in the root, sorted.
  std::vector<std::string> list_root() const { return files_->list(on_disk("")); }
  /// The regular files at any depth in a folder, except hidden files.
  std::vector<std::string> files_under(std::string_view folder);

 private:
  Path root_;
  const Files* files_;
  CaseFinder finder_;
};

}  // namespace edkit::scene

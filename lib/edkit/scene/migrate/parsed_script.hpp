#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "edkit/scene/migrate/outline.hpp"
#include "edkit/scene/migrate/script_text.hpp"
#include "edkit/scene/project/project.hpp"

namespace edkit::scene {

/// Whether the engine takes the scene's objects from an `.iol` file, which need not exist yet.
bool has_binary_list(const Scene& scene);

/// A scene's file and its object list, in memory.
struct ScriptFiles {
  Path script_file;
  std::string script;
  /// Empty if the scene has no list yet.
  Path list_file;
  std::string list;
  /// The scene as it was read, if its list is binary or must be. `list` then holds no text.
  std::optional<Scene> indexed;
  /// The scene's place among the file's scenes.
  std::size_t place = 0;
};

/// The files that hold the scene of this name, or else the file's only scene. Empty if there is no
/// such file, or it is not text.
std::optional<ScriptFiles> find_script_files(const Path& file, const std::string& scene_name,
                                             Project& project);

/// What the files say, and where they say it.
struct ParsedScript {
  std::unique_ptr<const Source> script;
  std::unique_ptr<const Source> list;
  Outline outline;
  /// Empty if the file has no scene at that place, or if other files hold a part of the scene.
  std::optional<Scene> scene;
  Slots slots;
  Dialect dialect = Dialect::named;
  /// The script's folder with a `/`, if the script names its maps from there.
  std::string map_folder;
  /// From the script's folder.
  std::string list_path;
  /// The file's other scenes, in a form that can be compared.
  std::string other_scenes;
  std::optional<Diagnostic> first_error;
};

ParsedScript parse_script(const ScriptFiles& files, Project& project);

/// Whether writing the scene anew gives the same text, so that nothing in it is a person's work.
bool is_generated(const ParsedScript& parsed);

}  // namespace edkit::scene

#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "edkit/scene/migrate/outline.hpp"
#include "edkit/scene/project/project.hpp"

namespace edkit::scene {

/// A scene's file and its object list, in memory.
struct ScriptFiles {
  Path script_file;
  std::string script;
  /// Empty if the scene has no list in text.
  Path list_file;
  std::string list;
  /// The scene's place among those of the file.
  std::size_t place = 0;
};

/// The files that hold the scene of this name, or the only scene, without their seal. Empty if
/// there is no such file, or it is not text.
std::optional<ScriptFiles> find_script_files(const Path& file, const std::string& scene_name,
                                             Project& project);

/// What the files say, and where they say it.
struct ParsedScript {
  std::unique_ptr<const Source> script;
  std::unique_ptr<const Source> list;
  Outline outline;
  /// Empty if the file has none at that place, or if other files hold a part of it.
  std::optional<Scene> scene;
  Slots slots;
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

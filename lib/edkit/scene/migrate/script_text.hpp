#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/scene/scene.hpp"
#include "edkit/scene/script/slots.hpp"

/// Puts records into words, and into the engine's own words wherever it has them.
namespace edkit::scene {

enum class Dialect : std::uint8_t { named, fixed, floating };

/// What the choice of words depends on.
struct Wording {
  /// For the widths of the sheets.
  const Tables* tables = nullptr;
  Slots slots;
  /// Objects in text are always in the named dialect.
  Dialect dialect = Dialect::named;
  /// Left off the paths of the maps that lie in this folder. It is empty, or ends in `/`.
  std::string map_folder;
};

/// What an object starts from.
Fields prefab_fields(const Object& object, const Tables& tables);

/// Each is a word with its values, such as `at: 64 48` or `1 flip!`.
using Phrases = std::vector<std::string>;

/// The scene's name, size and list. `list_path` leads from the script's folder.
Phrases scene_phrases(const Scene& scene, std::string_view list_path, Dialect dialect);
std::string slot_phrase(std::string_view name, int slot);
/// Says only where the object differs from `prefab`.
Phrases object_phrases(const Object& object, const Fields& prefab, const Wording& wording);
// Each turns one record into another, and is empty if the two are the same.
Phrases layer_changes(const Layer& from, const Layer& to, const Wording& wording);
Phrases object_changes(const Object& from, const Object& to, const Wording& wording);

// The rest give whole lines.
/// `like` is the prefab to start from, or null.
std::string prefab_line(const Prefab& prefab, const Prefab* like, const Wording& wording);
std::string object_line(const Object& object, const Fields& prefab, const Wording& wording);
std::string layer_text(const Layer& layer, const Wording& wording);
/// In the named dialect.
std::string scene_text(const Scene& scene, const Phrases& slot_phrases, std::string_view list_path);
/// One level deeper.
std::string indented_lines(std::string_view text);

}  // namespace edkit::scene

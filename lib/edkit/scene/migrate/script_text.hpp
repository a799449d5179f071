#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "edkit/scene/scene.hpp"
#include "edkit/scene/script/slots.hpp"

/// Puts records into the words of the named dialect. Every name and path is one that a script can
/// spell.
namespace edkit::scene {

/// What the words for a sprite depend on.
struct SpriteContext {
  /// For the widths of the sheets.
  const Tables* tables = nullptr;
  /// Choosing it is the only way to take a prefab's bitmap off an object.
  int empty_slot = 0;
};

SpriteContext sprite_context(const Tables& tables, const Slots& slots);
/// What an object starts from.
Fields prefab_fields(const Object& object, const Tables& tables);

/// Each is a word with its values, such as `at: 64 48` or `1 flip!`.
using Phrases = std::vector<std::string>;

/// Its name, size and list. `list_path` leads from the script's folder.
Phrases scene_phrases(const Scene& scene, std::string_view list_path);
std::string slot_phrase(std::string_view name, int slot);
/// Says only where the object differs from `prefab`.
Phrases object_phrases(const Object& object, const Fields& prefab, const SpriteContext& context);
// Each turns one record into another, and is empty if they are the same.
Phrases layer_changes(const Layer& from, const Layer& to);
Phrases object_changes(const Object& from, const Object& to, const SpriteContext& context);

// The rest give whole lines.
/// `like` is the prefab to start from, or null.
std::string prefab_line(const Prefab& prefab, const Prefab* like, const SpriteContext& context);
std::string object_line(const Object& object, const Fields& prefab, const SpriteContext& context);
std::string layer_text(const Layer& layer);
std::string scene_text(const Scene& scene, const Phrases& slot_phrases, std::string_view list_path);
/// One level deeper.
std::string indented_lines(std::string_view text);

}  // namespace edkit::scene

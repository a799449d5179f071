#pragma once

#include <span>
#include <string>
#include <string_view>

#include "edkit/scene/scene.hpp"

/// Puts records into the words of the named dialect. Every name and path is one that a script can
/// spell, and each result ends its last line.
namespace edkit::scene {

/// What the words for a sprite depend on.
struct SpriteContext {
  /// For the widths of the sheets.
  const Tables* tables = nullptr;
  /// Choosing it is the only way to take a prefab's bitmap off an object.
  int empty_slot = 0;
};

/// `like` is the prefab to start from, or null.
std::string prefab_line(const Prefab& prefab, const Prefab* like, const SpriteContext& context);
/// Says only where the object differs from `prefab`.
std::string object_line(const Object& object, const Fields& prefab, const SpriteContext& context);
std::string slot_line(std::string_view name, int slot);

/// `list_path` is empty for a list with the scene's own name.
std::string scene_text(const Scene& scene, std::span<const std::string> slot_lines,
                       std::string_view list_path);

}  // namespace edkit::scene

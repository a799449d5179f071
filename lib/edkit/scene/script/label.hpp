#pragma once

#include <string>
#include <string_view>

#include "edkit/scene/scene.hpp"

/// A label is the comment in an object's line that holds its name and its properties from Tiled:
/// `( tiled: name="Old Bob" int:hp="5" )`. A character that would end a part is written as `%HH`.
namespace edkit::scene {

inline bool is_label(std::string_view comment) {
  return comment.starts_with("( tiled: ");
}
/// Replaces the object's name and all its properties.
void read_label(std::string_view label, Object& object);
std::string label_of(const Object& object);

}  // namespace edkit::scene

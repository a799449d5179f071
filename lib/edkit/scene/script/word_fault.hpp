#pragma once

#include <fmt/core.h>

#include <string_view>
#include <utility>

#include "edkit/base/diagnostics.hpp"
#include "edkit/scene/engine.hpp"

namespace edkit::scene {

/// Why a word cannot do its work. The message continues a sentence that begins with the word,
/// "needs an integer", and whoever runs the word adds the beginning and the place.
class WordFault : public InputError {
 public:
  template <class... Args>
  WordFault(std::string_view id, fmt::format_string<Args...> format, Args&&... args)
      : InputError({}, id, format, std::forward<Args>(args)...) {}
};

inline WordFault no_room_for_prefab() {
  return {"table-full", "finds no room: the engine holds {} prefabs", engine::prefabs};
}

/// `value`, if it lies from `min` to `max`. `what` is like "a slot".
inline int in_range(int value, std::string_view what, int min, int max) {
  if (value >= min && value <= max) return value;
  throw WordFault("out-of-range", "needs {} from {} to {}, not {}", what, min, max, value);
}

}  // namespace edkit::scene

#pragma once

#include <span>

#include "edkit/scene/losses.hpp"
#include "edkit/scene/scene.hpp"

namespace edkit::scene {

/// Tells of what the scenes' sources have, and their scripts in the named dialect will not.
void tell_what_stays_behind(std::span<Scene* const> scenes, Losses& losses);

}  // namespace edkit::scene

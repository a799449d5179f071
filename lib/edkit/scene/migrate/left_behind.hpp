#pragma once

#include <span>

#include "edkit/base/losses.hpp"
#include "edkit/scene/scene.hpp"

namespace edkit::scene {

/// Tells of what the scenes' sources have, and their scripts in the named dialect will not.
void report_left_behind(std::span<const Scene* const> scenes, Losses& losses);

}  // namespace edkit::scene

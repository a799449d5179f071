#pragma once

#include <optional>

#include "edkit/base/diagnostics.hpp"
#include "edkit/image/image_cache.hpp"
#include "edkit/map/stm.hpp"
#include "edkit/scene/scene.hpp"

namespace edkit::scene {

/// The sprite of an object, but for its `cell`.
map::Sprite place_object(const Fields& object);

/// The scene as the engine shows it from a camera at 0, 0: a layer of the map for each of its
/// layers, and then a layer that holds its objects. `flips` overrides the engine's reading of the
/// maps.
map::Map to_map(const Scene& scene, image::ImageCache& images, Diagnostics& diagnostics,
                std::optional<map::StmFlips> flips = {});

/// The box around an object, scaled and turned as it is drawn.
inline map::Box box_of(const Object& object) {
  return place_object(object).box_of(image::Rect::at({}, object.rect.size()));
}

}  // namespace edkit::scene

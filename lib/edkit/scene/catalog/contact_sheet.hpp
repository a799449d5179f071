#pragma once

#include "edkit/image/font.hpp"
#include "edkit/image/image.hpp"
#include "edkit/image/image_cache.hpp"
#include "edkit/scene/catalog/catalog.hpp"

namespace edkit::scene {

/// A card for each prefab, with its sprite (flipped, but not transformed), number and name.
image::Image draw_contact_sheet(const Catalog& catalog, image::ImageCache& images,
                                const image::Font& font);

}  // namespace edkit::scene

#pragma once

#include <optional>

#include "edkit/base/losses.hpp"
#include "edkit/formats/document.hpp"
#include "edkit/image/image_cache.hpp"
#include "edkit/map/map.hpp"
#include "edkit/map/stm.hpp"

/// `.stm` files that are given by themselves, with what they do not say.
namespace edkit::formats {

struct Sheet {
  Path image;
  image::Size tile;
};

struct LayerOptions {
  Sheet sheet;
  std::optional<map::StmFlips> flips;
  /// Read the `.tad` file beside the sheet.
  bool with_attributes = false;
};

map::Map map_of(const BareLayers& layers, const LayerOptions& options, image::ImageCache& images,
                Diagnostics& diagnostics);

/// A scene with no objects, named after the first file.
scene::Scene scene_of(const BareLayers& layers, const LayerOptions& options,
                      image::ImageCache& images, Losses& losses);

}  // namespace edkit::formats

#pragma once

#include <memory>
#include <set>
#include <string>

#include "edkit/base/files.hpp"
#include "edkit/image/image_cache.hpp"
#include "edkit/map/stm.hpp"
#include "edkit/scene/scene.hpp"

/// The contents of an asset that exists, from the disk or from memory.
namespace edkit::scene {

/// How messages name the asset.
std::string name_of(const Asset& asset);

/// The names of the bitmaps that a layer or an object shows.
std::set<std::string> bitmaps_shown(const Scene& scene);

Bytes read_asset(const Asset& asset, Files& files);
std::shared_ptr<const image::Image> read_bitmap(const Bitmap& bitmap, image::ImageCache& images);
/// Throws an `InputError` as `map::open_stm` does. Flips are always read as VFXLand does.
std::shared_ptr<const map::CellSource> read_cells(const Layer& layer, Files& files,
                                                  map::StmOptions options,
                                                  Diagnostics& diagnostics);
/// The bytes of an `.stm` file with these cells.
std::shared_ptr<const Bytes> encoded_map(image::Size size, std::vector<map::Cell> cells);
/// Whether two maps show the same, whatever the bytes that the engine ignores. A damaged map
/// equals no other.
bool have_same_cells(const Asset& a, const Asset& b, Files& files);

/// The attributes in a `.tad` file, which need not exist.
TileAttributes read_attributes(const Asset& file, Files& files);

}  // namespace edkit::scene

#pragma once

#include <memory>

#include "edkit/base/files.hpp"
#include "edkit/image/image_cache.hpp"
#include "edkit/scene/scene.hpp"

/// The contents of an asset that exists, from the disk or from memory.
namespace edkit::scene {

/// How messages show it.
std::string name_of(const Asset& asset);

std::shared_ptr<const Input> open_asset(const Asset& asset, Files& files);
Bytes read_asset(const Asset& asset, Files& files);
std::shared_ptr<const image::Image> read_bitmap(const Bitmap& bitmap, image::ImageCache& images);

}  // namespace edkit::scene

#include "edkit/scene/assets.hpp"

#include "edkit/base/memory_disk.hpp"
#include "edkit/image/decode.hpp"

namespace edkit::scene {
namespace {

/// Never empty, so that `Files` refuses a pipe in place of waiting on it.
Location asked_by(const Asset& asset) {
  return asset.named_at ? Location{asset.named_at} : Location::in_file(name_of(asset));
}

const Path& file_of(const Asset& asset) {
  if (asset.exists()) return asset.file;
  throw InputError(asked_by(asset), "missing-file", "cannot find '{}'", asset.path);
}

}  // namespace

std::string name_of(const Asset& asset) {
  return asset.file.empty() ? asset.path : asset.file.string();
}

std::set<std::string> bitmaps_shown(const Scene& scene) {
  std::set<std::string> names;
  for (const Layer& layer : scene.layers) names.insert(layer.tileset);
  for (const Object& object : scene.objects) names.insert(object.bitmap);
  return names;
}

Bytes read_asset(const Asset& asset, Files& files) {
  return asset.contents ? *asset.contents : files.read(file_of(asset), asked_by(asset));
}

std::shared_ptr<const image::Image> read_bitmap(const Bitmap& bitmap, image::ImageCache& images) {
  const Asset& asset = bitmap.image;
  if (!asset.contents) return images.get(file_of(asset), asked_by(asset));
  return std::make_shared<const image::Image>(image::decode(*asset.contents, asked_by(asset)));
}

std::shared_ptr<const map::CellSource> read_cells(const Layer& layer, Files& files,
                                                  map::StmOptions options,
                                                  Diagnostics& diagnostics) {
  const Asset& asset = layer.map;
  options.flips = options.flips.value_or(map::StmFlips::vfxland);
  if (!asset.contents) {
    return map::open_stm(files, file_of(asset), options, diagnostics, asked_by(asset));
  }
  const Path name = asset.path.empty() ? "map.stm" : asset.path;
  MemoryDisk disk;
  disk.put(name, *asset.contents);
  Files in_memory{disk};
  return map::open_stm(in_memory, name, options, diagnostics);
}

std::shared_ptr<const Bytes> encoded_map(image::Size size, std::vector<map::Cell> cells) {
  return std::make_shared<const Bytes>(
      map::encode_stm(*map::cells_in_memory(size, std::move(cells)), map::StmFlips::vfxland));
}

bool have_same_cells(const Asset& a, const Asset& b, Files& files) {
  try {
    Diagnostics unwanted;
    const auto first = read_cells({.map = a}, files, {}, unwanted);
    const auto second = read_cells({.map = b}, files, {}, unwanted);
    return first->size() == second->size() && first->read_all() == second->read_all();
  } catch (const InputError&) {
    return false;
  }
}

TileAttributes read_attributes(const Asset& file, Files& files) {
  if (!file.exists()) return {};
  TileAttributes attributes = map::read_tile_attributes(files, file.file, asked_by(file));
  drop_trailing_zeros(attributes);
  return attributes;
}

}  // namespace edkit::scene

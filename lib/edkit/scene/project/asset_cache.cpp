#include "edkit/scene/project/asset_cache.hpp"

#include <set>

#include "edkit/map/stm.hpp"
#include "edkit/scene/assets.hpp"

namespace edkit::scene {
namespace {

void leave_out_bitmaps(Scene& scene, const std::set<std::string>& names) {
  if (names.empty()) return;
  std::erase_if(scene.bitmaps, [&](const Bitmap& bitmap) { return names.contains(bitmap.name); });
  std::erase_if(scene.layers, [&](const Layer& layer) { return names.contains(layer.tileset); });
  const auto blank = [&](Fields& fields) {
    if (!names.contains(fields.bitmap)) return;
    fields.bitmap.clear();
    fields.rect = image::Rect::at({}, fields.rect.size());
  };
  for (Prefab& prefab : scene.prefabs) blank(prefab);
  for (Object& object : scene.objects) blank(object);
}

}  // namespace

const AssetCache::Item& AssetCache::look_up(const std::string& path, bool is_map) {
  const std::scoped_lock lock{mutex_};
  const auto [entry, is_new] = (is_map ? maps_ : bitmaps_).try_emplace(path);
  Item& item = entry->second;
  if (is_new) item.asset = locator_.find(path);
  if (!is_new || !item.asset.exists()) return item;
  const Path& file = item.asset.file;
  const Location at = Location::in_file(file.string());
  try {
    item.size = is_map ? map::StmWords{files(), file, at}.size() : images_->size(file, at);
  } catch (const InputError& error) {
    item.fault = error.diagnostic();
    item.fault->notes.clear();
  }
  return item;
}

void AssetCache::expect(const Scene& scene) {
  for (const Bitmap& each : scene.bitmaps) {
    const std::string path = bitmap_path(each.name);
    if (!each.size.empty()) bitmaps_[path] = {locator_.find(path), each.size};
  }
  for (const Layer& layer : scene.layers) maps_[layer.map.path] = {layer.map};
}

const TileAttributes& AssetCache::attributes(const std::string& sheet) {
  const std::scoped_lock lock{mutex_};
  const auto known = attributes_.find(sheet);
  if (known != attributes_.end()) return known->second;
  const Path file = locator_.find(map::attributes_path(sheet).string()).file;
  TileAttributes words;
  if (!file.empty())
    words = map::read_tile_attributes(files(), file, Location::in_file(file.string()));
  drop_trailing_zeros(words);
  return attributes_[sheet] = std::move(words);
}

void require_files(Scene& scene, AssetCache& assets, const ReadOptions& options,
                   Diagnostics& diagnostics) {
  if (options.needs == Needs::nothing) return;
  // A missing file is blamed on the script that names it, and a damaged file on itself.
  const auto report = [&](const AssetCache::Item& item, std::string_view kind, Span named_at) {
    if (item.fault) {
      diagnostics.add(Diagnostic{*item.fault}.note(scene.locate(named_at), "named here"));
    } else {
      diagnostics.add(options.allow_missing ? Severity::warning : Severity::error,
                      scene.locate(named_at), "missing-file",
                      fmt::format("cannot find the {} '{}'{}", kind, item.asset.path,
                                  assets.locator().hint(item.asset.path)));
    }
  };

  const bool needs_all = options.needs != Needs::picture;
  const auto shown = needs_all ? std::set<std::string>{} : bitmaps_shown(scene);
  std::set<std::string> unusable;
  for (const Bitmap& bitmap : scene.bitmaps) {
    if (bitmap.image.contents) continue;
    const AssetCache::Item& item = assets.bitmap(bitmap.image.path);
    if (!item.size.empty()) continue;
    unusable.insert(bitmap.name);
    if (needs_all || shown.contains(bitmap.name)) {
      report(item, "bitmap", bitmap.image.named_at);
    }
  }
  std::erase_if(scene.layers, [&](const Layer& layer) {
    if (layer.map.contents) return layer.tileset.empty();
    const AssetCache::Item& item = assets.map(layer.map.path);
    if (item.size.empty()) report(item, "map", layer.map.named_at);
    return item.size.empty() || layer.tileset.empty();
  });
  leave_out_bitmaps(scene, unusable);
}

}  // namespace edkit::scene

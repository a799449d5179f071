#include "edkit/scene/migrate/copier.hpp"

#include <algorithm>

#include "edkit/image/decode.hpp"
#include "edkit/map/attributes.hpp"
#include "edkit/scene/assets.hpp"

namespace edkit::scene {
namespace {

Asset table_of(const TileAttributes& attributes) {
  Bytes bytes;
  for (const std::uint32_t word : attributes) append_le32(bytes, word);
  bytes.resize(engine::tile_attributes * sizeof(std::uint32_t));
  return {.contents = std::make_shared<const Bytes>(std::move(bytes))};
}

/// Empty if the map is missing or damaged.
std::optional<Checksum> checksum_of_map(const Asset& map, Files& files) {
  std::optional<Checksum> checksum;
  Diagnostics unwanted;
  if (map.exists())
    unwanted.attempt(
        [&] { checksum = checksum_of_cells(*read_cells({.map = map}, files, {}, unwanted)); });
  return checksum;
}

}  // namespace

const Asset& Copier::existing(const std::string& path) {
  const auto [known, is_new] = existing_.try_emplace(path);
  if (is_new) known->second = target_->assets().locator().find(path);
  return known->second;
}

bool Copier::is_in_place(const Asset& asset, const std::string& path) {
  const Asset& there = existing(path);
  return !asset.file.empty() && there.exists() &&
         files_->identity(asset.file) == files_->identity(there.file);
}

Copier::Owner Copier::owner(const Scene& scene, const Destination& script) {
  const auto is_projects_own = [&](const Bitmap& bitmap) {
    return is_in_place(bitmap.image, bitmap_path(bitmap.name));
  };
  return {&scene, script,
          files_->is_file(script.path) || std::ranges::any_of(scene.bitmaps, is_projects_own)};
}

void Copier::copy(const Asset& asset, const std::string& path, const Path& script) {
  const Asset& there = existing(path);
  Destination target{there.exists() ? there.file : target_->assets().locator().on_disk(path),
                     Naming::companion, script, asset.file};
  if (image::has_image_ending(path)) target.sheet = "";
  if (copied_.insert(path).second) {
    files_->outputs().write(
        target, read_asset(asset, &asset == &there ? target_->assets().files() : *files_));
  } else {
    files_->outputs().add_owner(target);
  }
}

void Copier::add_bitmap(const Bitmap& bitmap, const Owner& owner) {
  const std::string path = bitmap_path(bitmap.name);
  if (!is_in_place(bitmap.image, path)) copy(bitmap.image, path, owner.script.path);

  const Location at = owner.scene->locate(bitmap.image.named_at);
  Shared& table = tables_[map::attributes_path(path).string()];
  const Checksum now = checksum_of_attributes(bitmap.attributes);
  table.copies.push_back({owner.script.path, owner.scene->file, now, bitmap.exported, at});
  table.comes_back |= owner.comes_back;
  if (table.contents.contains(now)) return;
  table.contents[now] = table_of(bitmap.attributes);
  if (bitmap.attributes.size() > engine::tile_attributes) {
    losses_->drop(at, "the attributes of tiles from {} on in '{}' have no place in a .tad file",
                  engine::tile_attributes, bitmap.name);
  }
}

std::string Copier::add_map(const Layer& layer, const std::string& path, const Owner& owner) {
  if (layer.map.contents) {
    // A map that a conversion made has only the bytes that count.
    const Checksum now = checksum_of(*layer.map.contents);
    Shared& map = maps_[path];
    map.copies.push_back({owner.script.path, owner.scene->file, now, layer.exported,
                          owner.scene->locate(layer.defined_at)});
    map.contents.emplace(now, layer.map);
    map.comes_back |= owner.comes_back;
  } else if (!is_in_place(layer.map, path)) {
    copy(layer.map, path, owner.script.path);
  }
  return existing(path).path;
}

void Copier::write_merged(const std::string& path, Shared& shared, std::optional<Checksum> there,
                          std::string_view noun) {
  const auto result = merge(shared.copies, shared.comes_back ? there : std::nullopt, noun, path,
                            files_->outputs(), losses_->diagnostics());
  const Asset& file = existing(path);
  if (result == there && !file.exists()) return;
  for (const Copy& each : shared.copies) {
    // A file that says the same keeps its bytes, and is written again only for the script's seal.
    if (each.now == result)
      copy(result == there ? file : shared.contents.at(each.now), path, each.script);
  }
}

void Copier::finish() {
  Files& target_files = target_->assets().files();
  for (auto& [path, map] : maps_)
    write_merged(path, map, checksum_of_map(existing(path), target_files), "layer");
  for (auto& [path, table] : tables_) {
    write_merged(path, table, checksum_of_attributes(read_attributes(existing(path), target_files)),
                 "table of tile attributes");
  }
}

}  // namespace edkit::scene

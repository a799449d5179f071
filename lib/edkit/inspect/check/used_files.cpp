#include "edkit/inspect/check/used_files.hpp"

#include "edkit/base/text.hpp"
#include "edkit/map/stm.hpp"
#include "edkit/tiled/reader.hpp"

namespace edkit::inspect {

void UsedFiles::add_map(const Path& file) {
  if (identities_.insert(files_->identity(file)).second) {
    map_folders_.insert(files_->identity(scene::folder_of(file)));
  }
}

void UsedFiles::add(const MapFacts& map) {
  for (const Path& image : map.images) {
    if (images_.insert(image).second) identities_.insert(files_->identity(image));
  }
  for (const TilesetUse& tileset : map.tilesets) {
    has_tilesets_ = true;
    if (tileset.is_shown) tilesets_.insert(tileset.key);
  }
}

void UsedFiles::report_embedded_tilesets(const MapFacts& map, Diagnostics& diagnostics) {
  for (const TilesetUse& tileset : map.tilesets) {
    if (!tileset.embedded_at || !tilesets_.insert(tileset.key).second) continue;
    diagnostics.warning(*tileset.embedded_at, "unused-tileset",
                        "no cell or object uses the tileset '{}'", tileset.name);
  }
}

void UsedFiles::report_tileset_files(const Path& folder, Diagnostics& diagnostics) const {
  if (!has_tilesets_) return;
  scene::Locator tree{folder, *files_};
  for (const std::string& path : tree.files_under("")) {
    if (!ends_with_ignoring_case(path, ".tsx") && !ends_with_ignoring_case(path, ".tsj")) continue;
    const Path file = tree.on_disk(path);
    // TypeScript has the ending `.tsx` too.
    if (tilesets_.contains(files_->identity(file)) ||
        !tiled::is_tiled_file(text_of(files_->peek(file)))) {
      continue;
    }
    diagnostics.warning(Location::in_file(file.string()), "unused-tileset",
                        "no map uses a tile of this tileset");
  }
}

void UsedFiles::report_unused(const scene::Catalog& unused, Diagnostics& diagnostics) const {
  for (const auto& entry : unused.prefabs) {
    diagnostics.warning(entry.prefab.defined_at, "unused-prefab", "no scene places the prefab '{}'",
                        entry.prefab.name);
  }
  for (const auto& entry : unused.bitmaps) {
    const scene::Asset& image = entry.bitmap.image;
    if (image.file.empty() || identities_.contains(files_->identity(image.file))) continue;
    const Location where = image.named_at ? image.named_at : Location::in_file(image.file.string());
    const std::string& name = entry.bitmap.name;
    if (to_lower(name).starts_with("tilesets/") ||
        files_->is_file(map::attributes_path(image.file))) {
      diagnostics.warning(where, "unused-tileset", "no layer uses the tileset '{}'", name);
    } else {
      diagnostics.warning(where, "unused-bitmap", "no layer, prefab or object uses the bitmap '{}'",
                          name);
    }
  }
}

void UsedFiles::report_unused_maps(std::span<const std::string> paths,
                                   const scene::Locator& project, Diagnostics& diagnostics) const {
  for (const std::string& path : paths) {
    const Path file = project.on_disk(path);
    if (!ends_with_ignoring_case(path, ".stm") || identities_.contains(files_->identity(file)))
      continue;
    // Maps elsewhere are not meant for these scenes: drafts, backups, another project.
    const bool in_data = equal_ignoring_case(split(path, '/').front(), scene::layout::data_folder);
    if (in_data || map_folders_.contains(files_->identity(scene::folder_of(file)))) {
      diagnostics.warning(Location::in_file(file.string()), "unused-map",
                          "no layer uses the map '{}'", path);
    }
  }
}

}  // namespace edkit::inspect

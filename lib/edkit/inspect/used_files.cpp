#include "edkit/inspect/used_files.hpp"

#include "edkit/base/text.hpp"
#include "edkit/map/attributes.hpp"

namespace edkit::inspect {

void UsedFiles::add_map(const Path& file) {
  if (identities_.insert(files_->identity(file)).second) {
    map_folders_.insert(files_->identity(scene::folder_of(file)));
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

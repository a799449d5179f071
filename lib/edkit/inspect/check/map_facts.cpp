#include "edkit/inspect/check/map_facts.hpp"

#include "edkit/formats/table.hpp"
#include "edkit/tiled/draw/placement.hpp"

namespace edkit::inspect {
namespace {

std::string key_of(const tiled::Tileset& tileset, const Files& files) {
  if (!tileset.file.empty()) return files.identity(tileset.file);
  const bool has_file = tileset.picture && !tileset.picture->file.empty();
  return fmt::format("{}\n{}", tileset.name, has_file ? files.identity(tileset.picture->file) : "");
}

}  // namespace

MapFacts facts_of(const tiled::Document& document, const Files& files) {
  MapFacts facts{.is_level = !formats::holds_automapping_rules(document)};
  if (document.orientation == tiled::Orientation::orthogonal && !document.infinite) {
    facts.bounds = tiled::grid_bounds(document);
  }
  const auto note = [&](const std::optional<tiled::Picture>& picture) {
    if (picture && !picture->file.empty()) facts.images.push_back(picture->file);
  };
  tiled::for_each_layer(document.layers, [&](const tiled::Layer& layer) { note(layer.picture); });

  std::vector<bool> shown(document.tilesets.size());
  for (const tiled::TileRef& tile : document.used_tiles()) shown[tile.tileset] = true;
  for (std::size_t index = 0; index < shown.size(); ++index) {
    const tiled::Tileset& tileset = document.tilesets[index];
    note(tileset.picture);
    for (const auto& [id, tile] : tileset.tiles) note(tile.picture);
    // One that came from a scene offers a prefab for placing, and is the project's to judge.
    const bool is_unneeded =
        !shown[index] && tileset.first_gid != 0 && !tileset.is_from_scene && !tileset.unread;
    facts.tilesets.push_back(
        {key_of(tileset, files), std::string{tileset.name}, shown[index], is_unneeded});
    if (is_unneeded && facts.is_level && tileset.file.empty()) {
      const Span at = tileset.element->at;
      facts.tilesets.back().embedded_at = at ? at : Location::in_file(files.name_of(document.file));
    }
  }
  return facts;
}

}  // namespace edkit::inspect

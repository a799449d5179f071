#include <utility>

#include "edkit/inspect/contents.hpp"
#include "edkit/tiled/draw/placement.hpp"

namespace edkit::inspect {
namespace {

std::vector<std::string> sheet_names(const tiled::Document& document) {
  std::vector<std::string> names;
  std::map<std::string, int> uses;
  for (const tiled::Tileset& tileset : document.tilesets) {
    std::string name = tileset.unread ? tileset.file.stem().string() : std::string{tileset.name};
    if (name.empty()) name = "nameless";
    const int use = ++uses[name];
    names.push_back(use > 1 ? fmt::format("{}#{}", name, use) : name);
  }
  return names;
}

/// A Tiled map, and a name for each of its tilesets that no other tileset has.
struct NamedDocument {
  tiled::Document document;
  std::vector<std::string> sheets = sheet_names(document);
};

Cutout cutout_of(const tiled::Picture& picture) {
  return {.file = picture.file,
          .embedded = picture.file.empty() ? picture.element->child("data") : nullptr};
}

void add_cutout(const tiled::TileRef& tile, const tiled::Document& document, Artwork& artwork) {
  const tiled::Picture* picture = document.picture_of(tile);
  if (picture == nullptr) return;
  Cutout& cutout = artwork.emplace_back(cutout_of(*picture));
  if (const tiled::Tile* own = document.describe(tile); own != nullptr && own->picture) {
    cutout.part = own->part;
    return;
  }
  const tiled::Tileset& tileset = document.tilesets[tile.tileset];
  cutout.part = image::Rect::at({tileset.margin, tileset.margin}, tileset.tile_size);
  cutout.tile = tile.id;
  cutout.spacing = tileset.spacing;
}

Artwork artwork_of(const tiled::TileRef& tile, const tiled::Document& document) {
  Artwork artwork;
  add_cutout(tile, document, artwork);
  if (const tiled::Tile* own = document.describe(tile)) {
    for (const tiled::Frame& frame : own->animation)
      add_cutout({tile.tileset, frame.tile}, document, artwork);
  }
  return artwork;
}

LayerCells tiled_cells(const std::shared_ptr<const NamedDocument>& map, const tiled::Cells& cells,
                       map::Vector offset) {
  std::vector<Strip> runs;
  cells.for_each_run(cells.bounds(), [&](image::Point first, std::span<const tiled::Gid> gids) {
    runs.push_back({first.y, first.x, first.x + static_cast<int>(gids.size())});
  });
  const auto read = [map, &cells](Strip strip) {
    const std::vector<tiled::Gid> gids = cells.read(strip.rect());
    std::vector<Tile> tiles(gids.size());
    for (std::size_t i = 0; i < gids.size(); ++i) {
      if (const auto tile = gids[i] != 0 ? map->document.tile_of(gids[i]) : std::nullopt)
        tiles[i] = {tile->id, static_cast<std::uint32_t>(tile->tileset), tile->flips};
    }
    return tiles;
  };
  const auto artwork = [map](const Tile& tile) {
    return artwork_of({tile.sheet, tile.number}, map->document);
  };
  return {merged(std::move(runs)), read, map->sheets, map->document.grid, offset, artwork};
}

struct TiledContents {
  std::shared_ptr<const NamedDocument> named;
  ContentsMaker& maker;
  Contents contents;

  Fields fields_of(const tiled::Element& element) const {
    Fields fields;
    add_element_fields(element, maker.loader.files(), fields);
    return fields;
  }

  Fields fields_of(const tiled::Tileset& tileset) {
    if (tileset.file.empty() || tileset.unread) return fields_of(*tileset.element);
    const std::pair key{tileset.file, named->document.project.get()};
    if (const auto known = maker.tilesets.find(key); known != maker.tilesets.end())
      return known->second;
    constexpr std::size_t most_kept = 128;
    if (maker.tilesets.size() == most_kept) maker.tilesets.clear();
    return maker.tilesets[key] = fields_of(*tileset.element);
  }

  void add_layers(const std::vector<tiled::Layer>& layers, const std::string& group,
                  map::Vector group_offset) {
    for (const tiled::Layer& layer : layers) {
      const std::string path = group + std::string{layer.name};
      const std::string& kind = layer.element->name;
      const std::string_view id = layer.element->get("id");
      const map::Vector offset = group_offset + layer.offset;
      // The id tells apart layers of the same name, and finds a layer that was renamed.
      Part part{.title = fmt::format("layer '{}'", path),
                .keys = {fmt::format("{} {} {}", kind, id, path), fmt::format("{} {}", kind, path),
                         id.empty() ? "" : fmt::format("{} {}", kind, id)},
                .fields = fields_of(*layer.element),
                .stack = group};
      part.fields.set("group", group.empty() ? "none" : "'" + group + "'");
      if (layer.cells) part.cells = tiled_cells(named, *layer.cells, offset);
      if (layer.picture) part.artwork = {cutout_of(*layer.picture)};
      contents.layers.push_back(std::move(part));
      for (const tiled::Object& object : layer.objects) add_object(object, path, offset);
      add_layers(layer.layers, path + '/', offset);
    }
  }

  void add_object(const tiled::Object& object, const std::string& layer, map::Vector offset) {
    Fields fields = object.base ? fields_of(*object.base->element) : Fields{};
    const bool lacks_template = !object.base && !object.element->get("template").empty();
    add_element_fields(*object.element, maker.loader.files(), fields, lacks_template);
    fields.set("layer", "'" + layer + "'");
    if (const auto tile = object.tile) {
      fields.set("tile", tile_text({.number = tile->id, .flips = tile->flips},
                                   named->sheets[tile->tileset]));
    }
    const std::string_view name = object.name.empty() ? object.class_name : object.name;
    std::string title = fmt::format("object {}", object.id);
    std::vector<std::string> keys = object_keys(fields, object.id);
    if (object.id == 0) {
      title = object.title(layer);
      // Without an id, a changed object is known by its name and class, and best by its place too.
      const std::string kind = fmt::format("{}\n{}\n{}\n", layer, object.name, object.class_name);
      keys.back() = kind + title;
      keys.push_back(kind);
    }
    if (!name.empty()) title += fmt::format("{} '{}'", object.id == 0 ? "," : "", name);
    contents.objects.push_back(
        {.title = std::move(title),
         .keys = std::move(keys),
         .fields = std::move(fields),
         .stack = layer,
         .box = box_of(object, named->document).moved(offset),
         .artwork = object.tile ? artwork_of(*object.tile, named->document) : Artwork{}});
  }
};

}  // namespace

Contents ContentsMaker::of_map(tiled::Document document) {
  TiledContents made{std::make_shared<const NamedDocument>(std::move(document)), *this};
  const auto& [map, names] = *made.named;
  made.contents.whole = {.title = "map", .fields = made.fields_of(*map.root)};
  for (std::size_t index = 0; index < map.own_tilesets; ++index) {
    made.contents.sheets.push_back({fmt::format("tileset '{}'", names[index]),
                                    {names[index]},
                                    made.fields_of(map.tilesets[index])});
  }
  made.add_layers(map.layers, "", {});
  return std::move(made.contents);
}

}  // namespace edkit::inspect

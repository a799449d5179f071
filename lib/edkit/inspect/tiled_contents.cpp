#include <map>
#include <utility>

#include "edkit/inspect/contents.hpp"
#include "edkit/inspect/element_fields.hpp"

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

class TiledContents {
 public:
  TiledContents(std::shared_ptr<const NamedDocument> map, const Files& files,
                TilesetFields& tilesets)
      : map_(std::move(map)), document_(&map_->document), files_(&files), tilesets_(&tilesets) {}

  Contents take() && {
    contents_.whole = {.title = "map", .fields = fields_of(*document_->root)};
    for (std::size_t index = 0; index < document_->own_tilesets; ++index) {
      const std::string& name = map_->sheets[index];
      contents_.sheets.push_back(
          {fmt::format("tileset '{}'", name), {name}, fields_of(document_->tilesets[index])});
    }
    add_layers(document_->layers, "", {});
    return std::move(contents_);
  }

 private:
  Fields fields_of(const tiled::Element& element) const {
    Fields fields;
    add_element_fields(element, *files_, fields);
    return fields;
  }

  Fields fields_of(const tiled::Tileset& tileset) {
    if (tileset.file.empty() || tileset.unread) return fields_of(*tileset.element);
    const TilesetFields::key_type key{tileset.file, document_->project.get()};
    if (const auto known = tilesets_->find(key); known != tilesets_->end()) return known->second;
    constexpr std::size_t most_kept = 128;
    if (tilesets_->size() == most_kept) tilesets_->clear();
    return (*tilesets_)[key] = fields_of(*tileset.element);
  }

  void add_layers(const std::vector<tiled::Layer>& layers, const std::string& group,
                  map::Vector group_offset) {
    for (const tiled::Layer& layer : layers) {
      const std::string path = group + std::string{layer.name};
      const std::string& kind = layer.element->name;
      const std::string_view id = layer.element->get("id");
      const map::Vector offset = group_offset + layer.offset;
      // The id tells apart layers of one name, and finds a renamed one.
      Part part{.title = fmt::format("layer '{}'", path),
                .keys = {fmt::format("{} {} {}", kind, id, path), fmt::format("{} {}", kind, path),
                         id.empty() ? "" : fmt::format("{} {}", kind, id)},
                .fields = fields_of(*layer.element),
                .stack = group};
      part.fields.set("group", group.empty() ? "none" : "'" + group + "'");
      if (layer.cells) {
        part.cells = {grid_of(map_, layer), document_->grid, offset,
                      [map = map_](const Tile& tile) {
                        return artwork_of({tile.sheet, tile.number}, map->document);
                      }};
      }
      if (layer.picture) part.artwork = {cutout_of(*layer.picture)};
      contents_.layers.push_back(std::move(part));
      for (const tiled::Object& object : layer.objects) add_object(object, path, offset);
      add_layers(layer.layers, path + '/', offset);
    }
  }

  void add_object(const tiled::Object& object, const std::string& layer, map::Vector offset) {
    Fields fields = object.base ? fields_of(*object.base->element) : Fields{};
    const bool lacks_template = !object.base && !object.element->get("template").empty();
    add_element_fields(*object.element, *files_, fields,
                       lacks_template ? Absent::inherited : Absent::usual);
    fields.set("layer", "'" + layer + "'");
    if (const auto tile = object.tile) {
      fields.set("tile", tile_text({.number = tile->id, .flips = tile->flips},
                                   map_->sheets[tile->tileset]));
    }
    const std::string_view name = object.name.empty() ? object.class_name : object.name;
    std::string title = fmt::format("object {}", object.id);
    std::vector<std::string> keys = object_keys(fields, object.id);
    if (object.id == 0) {
      title = placed_title(object, layer);
      // With no id to go by, an object that changed is one of its kind, at best in its place.
      const std::string kind = fmt::format("{}\n{}\n{}\n", layer, object.name, object.class_name);
      keys.back() = kind + title;
      keys.push_back(kind);
    }
    if (!name.empty()) title += fmt::format("{} '{}'", object.id == 0 ? "," : "", name);
    contents_.objects.push_back(
        {.title = std::move(title),
         .keys = std::move(keys),
         .fields = std::move(fields),
         .stack = layer,
         .box = box_of(object, *document_).moved(offset),
         .artwork = object.tile ? artwork_of(*object.tile, *document_) : Artwork{}});
  }

  std::shared_ptr<const NamedDocument> map_;
  const tiled::Document* document_;
  const Files* files_;
  TilesetFields* tilesets_;
  Contents contents_;
};

}  // namespace

Contents contents_of(tiled::Document document, const Files& files, TilesetFields& tilesets) {
  std::vector<std::string> sheets = sheet_names(document);
  const auto map = std::make_shared<const NamedDocument>(std::move(document), std::move(sheets));
  return TiledContents{map, files, tilesets}.take();
}

}  // namespace edkit::inspect

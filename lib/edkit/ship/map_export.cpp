#include "edkit/ship/map_export.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "edkit/base/text.hpp"
#include "edkit/tiled/decoded.hpp"
#include "edkit/tiled/paths.hpp"
#include "edkit/tiled/values.hpp"

namespace edkit::ship {
namespace {

using tiled::Element;

std::int64_t stated_number(const Element& element, std::string_view attribute) {
  return std::clamp<std::int64_t>(parse_integer(element.get(attribute)).value_or(0), 0,
                                  tiled::gid_number);
}

/// Tiled 1.9 alone wrote the class of an object or a tile as `class`, which Phaser does not read.
void name_classes(Element& element) {
  if (element.name == "object" || element.name == "tile") {
    const std::string name{element.get("class")};
    element.remove("class");
    if (!name.empty()) element.replace("type", name);
  }
  for (Element& child : element.children) name_classes(child);
}

/// The attributes, and the children other than layers, objects, cells, tilesets and tiles.
Element shell_of(const Element& element, const Path& file, const Export& job) {
  Element shell{element.name, element.at, element.attributes};
  for (const Element& child : element.children) {
    const std::string& name = child.name;
    const bool is_content = tiled::is_layer(name) || name == "object" || name == "data" ||
                            name == "tileset" || name == "tile";
    if (is_content && !child.foreign) continue;
    // An image gets its path from `describe`.
    shell.children.push_back(name == "image" ? child : relocated(child, file, job));
  }
  if (Element* settings = shell.child("editorsettings")) {
    settings->remove_children("export");
    if (settings->children.empty()) shell.remove_children("editorsettings");
  }
  return shell;
}

const Path& file_of(const tiled::Tileset& tileset, const Export& job) {
  return tileset.file.empty() ? job.document.file : tileset.file;
}

/// Empty if the element states no size and the image cannot be read.
std::optional<image::Size> size_of(const tiled::Picture& picture, bool trusts_element,
                                   Export& job) {
  Diagnostics unwanted;  // a bad size counts as none
  const tiled::Values values{*picture.element, unwanted};
  const image::Size stated{values.length("width"), values.length("height")};
  if (stated.area() != 0 && (trusts_element || picture.file.empty())) return stated;
  try {
    if (!picture.file.empty())
      return job.map_images.size(picture.file, picture.named_at(), unwanted);
    return tiled::embedded_pixels(*picture.element->child("data"), picture.named_at())->size();
  } catch (const InputError& error) {
    // The image may be made later in a build, or be in a format that only the engine reads.
    if (stated.area() != 0) return stated;
    job.diagnostics.tolerate(error.diagnostic());
    return std::nullopt;
  }
}

void describe(Element& image, const tiled::Picture& picture, bool trusts_element, Export& job) {
  if (!picture.file.empty()) {
    image.replace("source", tiled::reference_to(picture.file, job.target, job.files));
  }
  if (const auto size = size_of(picture, trusts_element, job)) {
    image.replace("width", size->width);
    image.replace("height", size->height);
  }
}

void detach_shape(Element& shape, Export& job) {
  const tiled::Attribute* name = shape.find("template");
  if (name == nullptr) return;
  const Path file = tiled::resolve(name->value, job.files.absolute(job.target));
  const auto [known, is_new] = job.shape_templates.try_emplace(file);
  try {
    if (is_new) {
      known->second =
          tiled::read_part(job.files, file, "template", job.diagnostics, job.reading, name->at);
    }
  } catch (const InputError& error) {
    tiled::report_unreadable(error, job.reading, job.diagnostics);
  }
  const auto& root = known->second.root;
  if (const Element* base = root ? root->child("object") : nullptr) {
    detach(shape, relocated_base(*base, file, job));
  }
}

std::uint32_t id_count(const tiled::Tileset& tileset, const Element& exported, Export& job) {
  std::uint64_t count = tileset.tiles->empty() ? 1 : tileset.tiles->rbegin()->first + 1;
  if (tileset.picture) {
    // The sheet of an inline tileset has been measured already.
    const bool is_inline = exported.find("source") == nullptr;
    const auto size = is_inline ? std::nullopt : size_of(*tileset.picture, false, job);
    const auto stated = stated_number(is_inline ? exported : *tileset.element, "tilecount");
    count = std::max<std::uint64_t>(
        count, size ? tileset.tiling().layout(*size).area() : static_cast<std::uint64_t>(stated));
  }
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(count, tiled::gid_number));
}

Element inline_tileset(const tiled::Tileset& tileset, Export& job) {
  Element element = settings_of(tileset, job);
  if (tileset.picture) {
    Element& sheet = *element.child("image");
    describe(sheet, *tileset.picture, false, job);
    const image::Size layout =
        tileset.tiling().layout({static_cast<int>(stated_number(sheet, "width")),
                                 static_cast<int>(stated_number(sheet, "height"))});
    if (layout.area() != 0) {
      element.replace("tilecount", std::to_string(layout.area()));
      element.replace("columns", layout.width);
    }
  } else {
    element.replace("tilecount", std::to_string(tileset.tiles->size()));
    if (element.find("columns") == nullptr) element.set("columns", 0);
  }
  std::vector<Element> tiles;
  tiles.reserve(tileset.tiles->size());
  for (const auto& [id, tile] : *tileset.tiles) {
    Element& copy = tiles.emplace_back(part_of(tileset, *tile.element, job));
    if (!tile.picture) continue;
    Element& picture = *copy.child("image");
    describe(picture, *tile.picture, true, job);
    // The tile size of a collection is that of its largest tiles.
    for (const std::string side : {"width", "height"}) {
      const auto length = stated_number(copy.find(side) != nullptr ? copy : picture, side);
      if (!tileset.picture && length > stated_number(element, "tile" + side)) {
        element.replace("tile" + side, std::to_string(length));
      }
    }
  }
  // Wang sets refer to the tiles, so Tiled reads them last.
  element.children.insert(std::ranges::find(element.children, "wangsets", &Element::name),
                          std::make_move_iterator(tiles.begin()),
                          std::make_move_iterator(tiles.end()));
  return element;
}

Element referring_tileset(const tiled::Tileset& tileset, const Export& job) {
  Element element{"tileset", tileset.element->at};
  const std::string_view source = tileset.element->get("source");
  const auto path_of = [&](const Path& file) {
    return tiled::reference_to(file, job.target, job.files);
  };
  element.set("source", tiled::is_built_in(source) ? std::string{source} : path_of(tileset.file));
  if (tileset.unread) return element;
  // Lua states the name and the export file beside the reference.
  element.set("name", tileset.name);
  if (const Element* settings = tileset.element->child("editorsettings")) {
    element.children.push_back(relocated(*settings, tileset.file, job));
  }
  return element;
}

/// Adds what the parts inherit, and puts the tree into the form of today's Tiled.
Element finished(Element root, Export& job) {
  if (job.embeds) resolve_classes(root, job);
  root.replace("version", "1.10");
  name_classes(root);
  return root;
}

Element exported_object(const tiled::Object& object, Export& job) {
  Element element = relocated(*object.element, job.document.file, job);
  if (object.base) {
    const Path file = tiled::resolve(object.element->get("template"), job.document.file);
    detach(element, relocated_base(*object.base->element, file, job));
  }
  if (!object.tile) return element;
  renumber_object(object, element, job);
  if (const tiled::Tile* tile = job.embeds ? job.document.describe(*object.tile) : nullptr) {
    const auto [known, is_new] = job.bases.try_emplace(tile->element);
    if (is_new)
      known->second = part_of(job.document.tilesets[object.tile->tileset], *tile->element, job);
    inherit_from_tile(element, known->second, job);
  }
  return element;
}

Element exported_layer(const tiled::Layer& layer, Export& job) {
  Element element = shell_of(*layer.element, job.document.file, job);
  if (layer.cells) {
    if (element.find("width") == nullptr) element.set("width", job.document.size.width);
    if (element.find("height") == nullptr) element.set("height", job.document.size.height);
    element.children.push_back(renumbered_data(layer, job));
  }
  if (layer.picture) {
    if (const auto other = job.layer_images.find(&*layer.picture);
        other != job.layer_images.end()) {
      *element.child("image") = other->second;
    } else {
      describe(*element.child("image"), *layer.picture, true, job);
    }
  }
  for (const tiled::Object& each : layer.objects)
    element.children.push_back(exported_object(each, job));
  for (const tiled::Layer& each : layer.layers) {
    element.children.push_back(exported_layer(each, job));
  }
  return element;
}

/// Adds the tileset, with gids from `first_gid` on. Returns how many gids it takes.
std::uint32_t add_tileset(std::size_t index, const std::set<tiled::TileRef>& used,
                          tiled::Gid first_gid, Export& job) {
  const tiled::Tileset& tileset = job.document.tilesets[index];
  const bool is_inline = !tileset.unread && (job.embeds || tileset.file.empty());
  Element& element = job.tilesets.emplace_back(is_inline ? inline_tileset(tileset, job)
                                                         : referring_tileset(tileset, job));
  set_first_gid(element, first_gid);
  // LÖVE's STI counts the gids on from tile to tile, whatever the next tileset says.
  const bool is_counted = is_inline && job.notation == Notation::lua;
  if (is_counted && !tileset.picture && index + 1 < job.document.tilesets.size()) {
    const auto ids = close_gaps(element);
    for (const auto& [old_id, id] : ids) job.gids[{index, old_id}] = first_gid + id;
    return static_cast<std::uint32_t>(ids.size());
  }
  const auto stated = is_counted && tileset.picture
                          ? static_cast<std::uint32_t>(stated_number(element, "tilecount"))
                          : 0;
  std::uint32_t count = stated != 0 ? stated : id_count(tileset, element, job);
  for (auto tile = used.lower_bound({index, 0}); tile != used.lower_bound({index + 1, 0}); ++tile) {
    if (stated != 0 && tile->id >= stated) break;
    job.gids[*tile] = first_gid + tile->id;
    count = std::max(count, tile->id + 1);  // as in Tiled, a tile that the sheet lost keeps its id
  }
  return count;
}

}  // namespace

Element part_of(const tiled::Tileset& tileset, const Element& part, Export& job) {
  Element copy = relocated(part, file_of(tileset, job), job);
  if (Element* shapes = copy.child("objectgroup")) {
    for (Element& shape : shapes->children) detach_shape(shape, job);
  }
  return copy;
}

Element settings_of(const tiled::Tileset& tileset, const Export& job) {
  Element element = shell_of(*tileset.element, file_of(tileset, job), job);
  element.remove_children("editorsettings");
  return element;
}

void remove_properties(Element& owner, std::string_view prefix) {
  Element* properties = owner.child("properties");
  if (properties == nullptr) return;
  std::erase_if(properties->children,
                [&](const Element& each) { return each.get("name").starts_with(prefix); });
  if (properties->children.empty()) owner.remove_children("properties");
}

void set_first_gid(Element& tileset, tiled::Gid first_gid) {
  for (const char* name : {"version", "tiledversion", "firstgid"}) tileset.remove(name);
  tileset.attributes.insert(tileset.attributes.begin(), {"firstgid", std::to_string(first_gid)});
}

Element export_document(Export& job) {
  if (job.document.root->name != "map") {
    return finished(inline_tileset(job.document.tilesets.front(), job), job);
  }
  const std::set<tiled::TileRef> used = job.document.used_tiles();
  tiled::Gid first_gid = 1;
  for (std::size_t i = 0; i < job.document.tilesets.size(); ++i) {
    first_gid += add_tileset(i, used, first_gid, job);
    check_limit(first_gid - 1, tiled::gid_number, job.tilesets.back().at,
                "the tilesets pass Tiled's limit of {} tiles here");
  }
  return export_map(job);
}

Element export_map(Export& job) {
  Element root = shell_of(*job.document.root, job.document.file, job);
  remove_properties(root, "edkit:base");  // only a return to a VFXLand project needs it
  if (root.find("orientation") == nullptr) root.set("orientation", "orthogonal");
  std::ranges::move(job.tilesets, std::back_inserter(root.children));
  for (const tiled::Layer& each : job.document.layers) {
    root.children.push_back(exported_layer(each, job));
  }
  give_ids(root);
  return finished(std::move(root), job);
}

}  // namespace edkit::ship

#include <algorithm>
#include <array>

#include "edkit/ship/packer.hpp"
#include "edkit/tiled/decoded.hpp"
#include "edkit/tiled/draw/art.hpp"

namespace edkit::ship {
namespace {

using tiled::Element;

/// Equal for trees that say the same. The ids of collision shapes mean nothing.
void append_key(const Element& element, std::string& key) {
  const auto append = [&](std::string_view text) {
    key += fmt::format("{}:{}", text.size(), text);
  };
  append(element.name);
  append(element.content());
  for (const tiled::Attribute& attribute : element.attributes) {
    if (attribute.name == "id") continue;
    append(attribute.name);
    append(attribute.value);
  }
  key += '(';
  for (const Element& child : element.children) append_key(child, key);
  key += ')';
}

std::string key_of(const Element& element) {
  std::string key;
  if (!element.attributes.empty() || !element.children.empty()) append_key(element, key);
  return key;
}

struct ArtFinder {
  const tiled::Document& document;
  MapExport& exporter;
  tiled::Art art;
  PixelStore& pixels;
  Files& files;
  Diagnostics& diagnostics;
  Location map_file = Location::in_file(files.name_of(document.file));
  /// The `UsedTile::settings` of each tileset.
  std::vector<std::string> settings;
  /// Tiles whose frames are still to be added.
  std::vector<tiled::TileRef> animated;
  UsedArt found;

  UsedArt find() && {
    for (const tiled::Tileset& tileset : document.tilesets) {
      settings.push_back(key_of(settings_of(tileset, exporter)));
      measure(tileset.picture);
      for (const auto& [id, tile] : tileset.tiles) measure(tile.picture);
    }
    for (const tiled::TileRef& tile : document.used_tiles()) add_tile(tile);
    while (!animated.empty()) {
      const tiled::TileRef tile = animated.back();
      animated.pop_back();
      add_frames(tile);
    }
    for_each_layer(document.layers, [&](const tiled::Layer& layer) {
      measure(layer.picture);
      if (layer.picture) add_layer_image(*layer.picture);
    });
    return std::move(found);
  }

  void measure(const std::optional<tiled::Picture>& picture) {
    if (!picture) return;
    if (picture->file.empty()) {
      Bytes file;  // bad data is reported if the map shows the image
      Diagnostics{}.attempt([&] { file = tiled::embedded_file(*picture->element->child("data")); });
      found.file_sizes[checksum_text(checksum_of(file))] = file.size();
    } else if (files.is_file(picture->file)) {
      found.file_sizes[files.identity(picture->file)] = files.open(picture->file)->size();
    }
  }

  /// Returns whether there is such a tile.
  bool add_tile(const tiled::TileRef& ref) {
    if (found.tiles.contains(ref)) return true;
    const auto still = art.still(ref);
    if (!still || !still->sheet) return false;
    UsedTile& tile = found.tiles[ref];
    tile.pixels = pixels.cut(*still->sheet, still->source, map_file);
    tile.settings = settings[ref.tileset];
    if (const tiled::Tile* own = document.describe(ref)) {
      tile.description = key_of(description_of(ref, document, exporter));
      tile.animation = own->animation;
      if (!own->animation.empty()) animated.push_back(ref);
    }
    return true;
  }

  /// A frame whose tile is missing shows nothing, so the frame gets a clear tile.
  void add_frames(const tiled::TileRef& ref) {
    UsedTile& tile = found.tiles.at(ref);
    for (tiled::Frame& frame : tile.animation) {
      if (add_tile({ref.tileset, frame.tile})) continue;
      diagnostics.warning(document.describe(ref)->element->at, "tile-out-of-range",
                          "the animation shows tile {}, which its tileset does not have",
                          frame.tile);
      frame.tile = tiled::gid_number + 1 + ref.id;  // no tileset has such an id
      found.tiles[{ref.tileset, frame.tile}] = {
          .pixels = pixels.cut({}, tile.pixels->bounds(), map_file), .settings = tile.settings};
    }
  }

  void add_layer_image(const tiled::Picture& picture) {
    const auto ends_in = [&](const char* ending) { return picture.file.ends_with(ending); };
    if (!picture.key &&
        std::ranges::any_of(std::array{".png", ".jpg", ".jpeg", ".webp"}, ends_in)) {
      const auto size = art.size_of(picture.file, picture.named_at());
      if (size) found.layer_images.push_back({&picture, *size});
    } else if (const auto whole = art.image_of(picture)) {
      found.layer_images.push_back(
          {&picture, whole->size(), pixels.cut(*whole, whole->bounds(), picture.named_at())});
    }
  }
};

}  // namespace

Element settings_of(const tiled::Tileset& tileset, MapExport& exporter) {
  Element settings{"tileset", tileset.element->at};
  for (const char* name : {"class", "objectalignment", "tilerendersize", "fillmode"}) {
    if (const auto value = tileset.element->get(name); !value.empty()) settings.set(name, value);
  }
  if (tileset.offset != image::Point{}) {
    settings.add("tileoffset").set("x", tileset.offset.x).set("y", tileset.offset.y);
  }
  // Collision shapes lie on the grid, which matters only if it is isometric.
  const Element* grid = tileset.element->child("grid");
  if (grid != nullptr && grid->get("orientation") == "isometric")
    settings.children.push_back(*grid);
  if (const Element* properties = tileset.element->child("properties")) {
    settings.children.push_back(exporter.part_of(tileset, *properties));
  }
  remove_properties(settings, "edkit:");  // these name a scene's bitmap, which the atlas replaces
  return settings;
}

Element description_of(const tiled::TileRef& tile, const tiled::Document& document,
                       MapExport& exporter) {
  const tiled::Tile* own = document.describe(tile);
  if (own == nullptr) return {"tile"};
  Element description = exporter.part_of(document.tilesets[tile.tileset], *own->element);
  std::erase_if(description.attributes, [](const tiled::Attribute& each) {
    return (each.name != "type" && each.name != "class") || each.value.empty();
  });
  std::erase_if(description.children, [](const Element& each) {
    return each.name != "properties" && each.name != "objectgroup";
  });
  // Properties that state an animation in the old way hold the ids from before packing.
  if (!own->animation.empty()) {
    remove_properties(description, "animation-frame");
    remove_properties(description, "animation-delay");
  }
  return description;
}

UsedArt find_used_art(const tiled::Document& document, const Path& folder,
                      const tiled::ReadOptions& reading, PixelStore& pixels,
                      image::ImageCache& images, Diagnostics& diagnostics) {
  Diagnostics unwanted;  // writing the map reports the same faults, with the true paths
  MapExport exporter{document, folder / "map", {.reading = reading}, images, unwanted};
  return ArtFinder{document, exporter,       {document, images, reading, diagnostics},
                   pixels,   images.files(), diagnostics}
      .find();
}

}  // namespace edkit::ship

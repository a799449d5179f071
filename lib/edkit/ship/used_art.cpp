#include <algorithm>
#include <array>

#include "edkit/base/text.hpp"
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

void remove_properties(Element& owner, std::string_view prefix) {
  Element* properties = owner.child("properties");
  if (properties == nullptr) return;
  std::erase_if(properties->children,
                [&](const Element& each) { return each.get("name").starts_with(prefix); });
  if (properties->children.empty()) owner.remove_children("properties");
}

class ArtFinder {
 public:
  ArtFinder(const tiled::Document& document, MapExport& exporter, const tiled::ReadOptions& reading,
            PixelStore& pixels, image::ImageCache& images, Diagnostics& diagnostics)
      : document_(&document),
        exporter_(&exporter),
        art_(document, images, reading, diagnostics),
        pixels_(&pixels),
        files_(&images.files()),
        diagnostics_(&diagnostics) {}

  UsedArt find() && {
    for (const tiled::Tileset& tileset : document_->tilesets) {
      settings_.push_back(key_of(settings_of(tileset, *exporter_)));
      measure(tileset.picture);
      for (const auto& [id, tile] : tileset.tiles) measure(tile.picture);
    }
    for (const tiled::TileRef& tile : document_->used_tiles()) add_tile(tile);
    while (!animated_.empty()) {
      const tiled::TileRef tile = animated_.back();
      animated_.pop_back();
      add_frames(tile);
    }
    for_each_layer(document_->layers, [&](const tiled::Layer& layer) {
      measure(layer.picture);
      if (layer.picture) add_layer_image(*layer.picture);
    });
    return std::move(found_);
  }

 private:
  void measure(const std::optional<tiled::Picture>& picture) {
    if (!picture) return;
    if (picture->file.empty()) {
      Bytes file;  // bad data is reported if the map shows the image
      Diagnostics{}.attempt([&] { file = tiled::embedded_file(*picture->element->child("data")); });
      found_.file_sizes[checksum_text(checksum_of(file))] = file.size();
    } else if (files_->is_file(picture->file)) {
      found_.file_sizes[files_->identity(picture->file)] = files_->open(picture->file)->size();
    }
  }

  /// Returns whether there is such a tile.
  bool add_tile(const tiled::TileRef& ref) {
    if (found_.tiles.contains(ref)) return true;
    const auto still = art_.still(ref);
    if (!still || !still->sheet) return false;
    UsedTile& tile = found_.tiles[ref];
    tile.pixels = pixels_->cut(*still->sheet, still->source, map_file_);
    tile.settings = settings_[ref.tileset];
    if (const tiled::Tile* own = document_->describe(ref)) {
      tile.description = key_of(description_of(ref, *document_, *exporter_));
      tile.animation = own->animation;
      if (!own->animation.empty()) animated_.push_back(ref);
    }
    return true;
  }

  /// A frame whose tile is missing shows nothing, so the frame gets a clear tile.
  void add_frames(const tiled::TileRef& ref) {
    UsedTile& tile = found_.tiles.at(ref);
    for (tiled::Frame& frame : tile.animation) {
      if (add_tile({ref.tileset, frame.tile})) continue;
      diagnostics_->warning(document_->describe(ref)->element->at, "tile-out-of-range",
                            "the animation shows tile {}, which its tileset does not have",
                            frame.tile);
      frame.tile = tiled::gid_number + 1 + ref.id;  // no tileset has such an id
      found_.tiles[{ref.tileset, frame.tile}] = {
          .pixels = pixels_->cut({}, tile.pixels->bounds(), map_file_), .settings = tile.settings};
    }
  }

  void add_layer_image(const tiled::Picture& picture) {
    const auto ends_in = [&](const char* ending) { return picture.file.ends_with(ending); };
    if (!picture.key &&
        std::ranges::any_of(std::array{".png", ".jpg", ".jpeg", ".webp"}, ends_in)) {
      const auto size = art_.size_of(picture.file, picture.named_at());
      if (size) found_.layer_images.push_back({&picture, *size});
    } else if (const auto whole = art_.image_of(picture)) {
      found_.layer_images.push_back(
          {&picture, whole->size(), pixels_->cut(*whole, whole->bounds(), picture.named_at())});
    }
  }

  const tiled::Document* document_;
  MapExport* exporter_;
  tiled::Art art_;
  PixelStore* pixels_;
  Files* files_;
  Diagnostics* diagnostics_;
  Location map_file_ = Location::in_file(files_->name_of(document_->file));
  /// The `UsedTile::settings` of each tileset.
  std::vector<std::string> settings_;
  /// Tiles whose frames are still to be added.
  std::vector<tiled::TileRef> animated_;
  UsedArt found_;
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
  return ArtFinder{document, exporter, reading, pixels, images, diagnostics}.find();
}

}  // namespace edkit::ship

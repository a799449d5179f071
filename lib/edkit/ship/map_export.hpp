#pragma once

#include <map>
#include <optional>
#include <vector>

#include "edkit/image/image_cache.hpp"
#include "edkit/ship/inheritance.hpp"
#include "edkit/ship/renumbering.hpp"
#include "edkit/tiled/draw/map_images.hpp"
#include "edkit/tiled/reader.hpp"

namespace edkit::ship {

struct ExportOptions {
  /// Put the tilesets inline, and write out what things inherit from classes and tiles.
  bool embeds = true;
  /// Write the cells as numbers, whatever their encoding was.
  bool plain_cells = false;
  tiled::ReadOptions reading;
};

/// The tilesets and images that replace the document's in an exported map.
struct ExportedArt {
  std::vector<tiled::Element> tilesets;
  NewGids gids;
  /// The `image` of each image layer whose picture is replaced.
  std::map<const tiled::Picture*, tiled::Element> images;
};

/// Makes the tree that an engine loads, as Tiled's exports do: templates are detached, everything
/// has an id, sheets have their true sizes, and gids are numbered anew. It must outlive the trees.
class MapExport {
 public:
  MapExport(const tiled::Document& document, const Path& target, const ExportOptions& options,
            image::ImageCache& images, Diagnostics& diagnostics);
  MapExport(const MapExport&) = delete;
  MapExport& operator=(const MapExport&) = delete;

  /// The map with the document's own tilesets, or with `art` in their place.
  tiled::Element map();
  tiled::Element map(ExportedArt art);

  /// The tileset of a document that is only a tileset.
  tiled::Element tileset();
  /// A copy of any part of a tileset. `map` and `tileset` add what the part inherits.
  tiled::Element part_of(const tiled::Tileset& tileset, const tiled::Element& part);

 private:
  tiled::Element layer(const tiled::Layer& layer, const ExportedArt& art, Renumbering& numbers);
  tiled::Element object(const tiled::Object& object, Renumbering& numbers);
  /// The attributes, and the children other than layers, objects, cells, tilesets and tiles.
  tiled::Element shell_of(const tiled::Element& element, const Path& file) const;

  const Path& file_of(const tiled::Tileset& tileset) const;
  tiled::Element inline_tileset(const tiled::Tileset& tileset);
  tiled::Element reference_to(const tiled::Tileset& tileset) const;
  /// Empty if the element states no size and the image cannot be read.
  std::optional<image::Size> size_of(const tiled::Picture& picture, bool trusts_element);
  void describe(tiled::Element& image, const tiled::Picture& picture, bool trusts_element);
  std::uint32_t id_count(const tiled::Tileset& tileset, const tiled::Element& exported);
  void detach_shape(tiled::Element& shape);
  /// `file` holds the template, and `object` is its element.
  const tiled::Element& template_object(const Path& file, const tiled::Element& object);

  const tiled::Document* document_;
  ExportOptions options_;
  image::ImageCache* images_;
  Diagnostics* diagnostics_;
  tiled::MapImages map_images_;
  Relocation relocation_;
  ClassResolver classes_;
  std::map<const tiled::Element*, tiled::Element> templates_;
  std::map<const tiled::Tile*, tiled::Element> tiles_;
  /// Templates of collision shapes, which the document does not have.
  std::map<Path, tiled::Document> shape_templates_;
};

}  // namespace edkit::ship

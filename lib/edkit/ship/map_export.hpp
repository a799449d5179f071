#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"
#include "edkit/image/image_cache.hpp"
#include "edkit/tiled/document.hpp"
#include "edkit/tiled/draw/drawing.hpp"
#include "edkit/tiled/reader.hpp"

/// The steps that make the tree that an engine loads, as Tiled's exports do: templates are
/// detached, everything has an id, sheets have their true sizes, and gids are numbered anew.
namespace edkit::ship {

/// How a map, a tileset or a template is written.
enum class Notation : std::uint8_t { xml, json, lua };

/// What the steps share while they export one document.
struct Export {
  const tiled::Document& document;
  const Path& target;
  Notation notation;
  /// Put the tilesets inline, and write out what things inherit from classes and tiles.
  bool embeds;
  const tiled::ReadOptions& reading;
  image::ImageCache& images;
  Diagnostics& diagnostics;
  Files& files = images.files();
  tiled::MapImages map_images{images, reading};

  /// The tilesets of the exported map.
  std::vector<tiled::Element> tilesets;
  /// The new gid of each tile. The keys have no flips.
  std::map<tiled::TileRef, tiled::Gid> gids;
  /// The `image` of each image layer whose picture is replaced.
  std::map<const tiled::Picture*, tiled::Element> layer_images;

  /// The relocated copies of the templates, tiles and classes that elements inherit from.
  std::map<const tiled::Element*, tiled::Element> bases;
  /// Templates of collision shapes, which the document does not have.
  std::map<Path, tiled::Document> shape_templates;
  /// The entries of `gids` that cells have asked for, by the old number.
  std::unordered_map<tiled::Gid, tiled::Gid> numbers;
  std::uint64_t cell_count = 0;
  std::uint64_t inherited_bytes = 0;
};

/// A map with its own tilesets, or the tileset of a document that is only a tileset.
tiled::Element export_document(Export& job);
/// The map with the job's `tilesets`, `gids` and `layer_images`. This uses up the tilesets.
tiled::Element export_map(Export& job);
/// A tileset without its tiles.
tiled::Element settings_of(const tiled::Tileset& tileset, const Export& job);
/// A copy of any part of a tileset. `export_map` adds what the part inherits.
tiled::Element part_of(const tiled::Tileset& tileset, const tiled::Element& part, Export& job);

/// A copy of a part of the file `from`, with paths that work from the target. A member of a class
/// whose type is unknown, and which looks like a path that no longer works, gets a warning.
tiled::Element relocated(const tiled::Element& element, const Path& from, const Export& job);
/// The same, but made once and kept in `bases`.
const tiled::Element& relocated_base(const tiled::Element& element, const Path& from, Export& job);

// Cells and objects get new gids, with the flips that they had. A tile that has no new gid is left
// out, with a warning.

/// The `data` element of a tile layer. Chunks stay, and so does an encoding that the engines for
/// the notation read.
tiled::Element renumbered_data(const tiled::Layer& layer, Export& job);
/// `element` is the copy of a tile object.
void renumber_object(const tiled::Object& object, tiled::Element& element, const Export& job);

/// Gives each layer and object an id, if it lacks one.
void give_ids(tiled::Element& map);
/// Numbers the tiles of a collection from 0 without gaps, and returns their new ids.
std::map<std::uint32_t, std::uint32_t> close_gaps(tiled::Element& collection);

// Tiled's files leave out what an element inherits, and few engines fill it in, so an export writes
// it out. The elements that are passed in have paths that lead from the output.

/// Gives an instance each value of its template's object that it does not override, except the
/// tile.
void detach(tiled::Element& instance, const tiled::Element& base);
/// Gives an object its tile's class if it has none, and its tile's properties beneath its own.
void inherit_from_tile(tiled::Element& object, const tiled::Element& tile, Export& job);
/// Gives everything in the tree the defaults of its class beneath its own properties, and each
/// value of a class its missing members.
void resolve_classes(tiled::Element& element, Export& job);

/// Makes a tileset's element part of a map.
void set_first_gid(tiled::Element& tileset, tiled::Gid first_gid);
/// Removes each property whose name starts with `prefix`.
void remove_properties(tiled::Element& owner, std::string_view prefix);

}  // namespace edkit::ship

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "edkit/image/image_cache.hpp"
#include "edkit/map/tiling.hpp"
#include "edkit/tiled/decoded.hpp"
#include "edkit/tiled/reader.hpp"

/// Builds Tiled documents for the readers of other formats.
namespace edkit::tiled {

/// What a run gives the reader of a format.
struct ForeignContext {
  image::ImageCache& images;
  ReadOptions options;
  /// Otherwise the job never asks about a tile that the map does not show.
  bool needs_unused_tiles = true;

  Files& files() const { return images.files(); }
};

/// An `image` element that names a file, by a path from the map's folder.
Element named_image(std::string_view path, image::Size size, Span at = {});

/// A property with no type and no value yet. The reference lasts until the next one is added.
Element& add_property(Element& owner, std::string_view name);

template <class Value>
Element& add_property(Element& owner, std::string_view name, std::string_view type,
                      const Value& value) {
  Element& property = add_property(owner, name);
  if (type != "string") property.set("type", type);
  return type == "class" || type == "list" ? property : property.set("value", value);
}

/// `tile` elements, by the row and the column of their tiles in a sheet.
using TileDescriptions = std::map<std::pair<int, int>, Element>;

/// A picture that tiles are cut from.
struct TileSheet {
  std::string name;
  Element image;
  image::Size size;
  image::Size tile;
  int margin = 0;
  int spacing = 0;
  Span at;
  /// Its children, such as `properties`, go to the tileset.
  Element tileset;
  /// For the tiles that have properties or an animation. Many maps may share them.
  std::shared_ptr<TileDescriptions> descriptions = std::make_shared<TileDescriptions>();
  /// Otherwise the tileset describes only the tiles that are placed.
  bool describes_all = true;

  map::Tiling tiling() const { return {tile, {margin, margin}, spacing}; }
  image::Size layout() const { return tiling().layout(size); }
  image::Rect rect_of(std::uint32_t tile_id) const { return tiling().rect_of(tile_id, size); }
  /// The `tile` element of a tile, in `descriptions`.
  Element& describe(std::size_t tile_id, Span where = {});
};

/// A part of a sheet, anywhere in a layer.
struct PlacedTile {
  std::size_t sheet = 0;
  image::Rect source;
  /// Its top-left corner, in pixels.
  image::Point position;
  /// Only a square may be transposed.
  map::Flips flips = 0;
  double opacity = 1;
};

/// Builds the tree of an orthogonal map. Passing a limit is an `InputError`.
class MapBuilder {
 public:
  /// `size` is in pixels. Messages about a part with no place of its own point to `at`.
  MapBuilder(image::Size size, image::Size cell, Span at);
  /// For a file that is not text, which messages can only name.
  MapBuilder(image::Size size, image::Size cell, std::string file)
      : MapBuilder(size, cell, std::make_shared<const Source>(std::move(file), "")) {}

  /// For the map's own attributes and properties.
  Element& root() { return root_; }
  /// In columns and rows.
  image::Size cells() const { return cells_; }

  /// Call before making a picture to embed, because a small file can ask for many pictures.
  void count_pixels(image::Size picture);
  /// The sheet becomes a tileset only when a gid is asked for.
  std::size_t add_sheet(TileSheet sheet);
  const TileSheet& sheet(std::size_t number) const { return sheets_[number]; }
  /// The gid of the sheet's tile 0. The other tiles follow.
  Gid first_gid(std::size_t sheet) { return tileset_for(sheet, false).first_gid; }
  /// The gid of any rectangle of a sheet.
  Gid gid_of(std::size_t sheet, image::Rect source);

  /// `gids` has a gid for each of the map's cells.
  Element tile_layer(std::string_view name, std::vector<Gid> gids);
  /// A layer that draws the tiles in their order. Where they overlap, lie off the grid or differ in
  /// opacity, it is a group of tile layers, or an object layer if that group would be too large.
  /// A tile outside the map belongs to the nearest cell.
  Element layer_of(std::string_view name, std::span<const PlacedTile> tiles);
  /// A layer that shows the first tile of a sheet of its own, with its corner at `position`. The
  /// tileset moves the tile, because a layer's offset widens the picture that Tiled draws.
  Element sprite_layer(std::string_view name, TileSheet sheet, image::Point position);
  int new_object_id() { return next_object_id_++; }
  /// Records something that the map cannot hold, in `Document::losses`.
  template <class... Args>
  void lose(Location where, fmt::format_string<Args...> format, Args&&... args) {
    losses_.push_back({std::move(where), fmt::format(format, std::forward<Args>(args)...)});
  }

  /// `layers` are bottom first. This uses up the builder.
  Element tree(std::vector<Element> layers);
  /// The tree, read as the map `name` of `file`.
  Document document(std::vector<Element> layers, std::string_view name, const Path& file,
                    const ForeignContext& context, Diagnostics& diagnostics);

 private:
  struct Tileset {
    Element element;
    Gid first_gid = 0;
    std::uint32_t count = 0;
  };

  MapBuilder(image::Size size, image::Size cell, const std::shared_ptr<const Source>& source);

  /// Adds the tileset when it is first asked for, and another collection when the last is full. A
  /// sheet's collection has the rectangles that are no whole tiles.
  Tileset& tileset_for(std::size_t sheet, bool is_collection);
  Element object_layer(std::string_view name, std::span<const PlacedTile> tiles);
  /// A copy of what is said of the tile that `source` lies in, as the tile `id`. It may be bare.
  Element description(std::size_t sheet, image::Rect source, std::uint32_t id);
  void check_room_for(std::uint64_t cells) const;

  std::shared_ptr<const Source> source_;
  Element root_;
  image::Size size_;
  image::Size cell_;
  image::Size cells_;
  std::vector<TileSheet> sheets_;
  std::vector<Tileset> tilesets_;
  /// Places in `tilesets_`, by the arguments of `tileset_for`.
  std::map<std::pair<std::size_t, bool>, std::size_t> places_;
  /// The gids of the tiles that got an element when they were placed, by sheet and rectangle.
  std::map<std::array<int, 5>, Gid> placed_;
  std::vector<Loss> losses_;
  Gid next_gid_ = 1;
  int next_object_id_ = 1;
  std::uint64_t cell_count_ = 0;
  std::uint64_t pixel_count_ = 0;
  std::uint64_t described_bytes_ = 0;
};

}  // namespace edkit::tiled

#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "edkit/ldtk/project.hpp"
#include "edkit/tiled/foreign/map_builder.hpp"

/// The steps that turn a level into a Tiled map.
namespace edkit::ldtk {

/// What the steps share while they read one level.
struct Reading {
  const ProjectFile& project;
  const tiled::ForeignContext& context;
  Diagnostics& diagnostics;
  // The level and the side of its map's cells, in pixels.
  image::Size size;
  int grid = 0;
  tiled::MapBuilder builder;
  /// What `tileset_sheet` has returned, by the tileset's `uid`.
  std::map<int, std::optional<std::size_t>> sheets;
  /// The id of each entity's object, by the entity's `iid`. Entities have the first ids, in order.
  std::map<std::string_view, int> object_ids;
  /// For each entity that has been read, the size that its definition gives.
  std::vector<image::Size> entity_sizes;
  std::uint64_t piece_count = 0;
};

/// The builder's number for a tileset. Empty if the tileset has no image, which is a warning. A map
/// gets only the tilesets that its level uses, because real projects name missing images.
std::optional<std::size_t> tileset_sheet(Value uid, Reading& reading);
/// A sheet of coloured squares for the `cells` of an IntGrid layer. Their values become its tiles.
std::size_t value_sheet(Value definition, int side, std::span<tiled::Gid> cells,
                        tiled::MapBuilder& builder);
/// Empty if images are not opened, or if this image cannot be read. Drawing reports that.
image::Size size_of_image(Value path, const Reading& reading);

/// Adds a property for the `iid` of a level, a layer or an entity, and for each field with a value.
void add_fields(Value holder, const Reading& reading, tiled::Element& owner);
tiled::Element entity_layer(Value layer, Reading& reading);
/// For a level that has a background image.
tiled::Element background_layer(Value level, Reading& reading);
/// Adds to a layer's offset.
void move_layer(tiled::Element& layer, map::Vector by);

}  // namespace edkit::ldtk

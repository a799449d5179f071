#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <string>

#include "edkit/bridge/notes.hpp"
#include "edkit/image/image_cache.hpp"

namespace edkit::bridge {

/// Where a map has the images that are no files yet.
enum class MadeImages : std::uint8_t { beside, embedded };

/// The tilesets that a scene's bitmaps become: one for each size that a bitmap is cut at.
class TilesetExport {
 public:
  TilesetExport(const scene::Scene& scene, Destination map, MadeImages made,
                image::ImageCache& images);

  /// How many tiles the scene cuts the bitmap into, counting a partial last row.
  std::uint32_t tile_count(const scene::Bitmap& bitmap, image::Size tile);
  /// The gid of tile 0, in a tileset that reaches to `last_tile`.
  tiled::Gid for_layer(const scene::Bitmap& bitmap, image::Size tile, std::uint32_t last_tile);
  tiled::Gid for_sprite(const scene::Bitmap& bitmap, image::Rect rect);
  /// Makes the prefab's frame a tile of its class, so that placing that tile places the prefab.
  void offer(const scene::Prefab& prefab, const scene::Bitmap& bitmap);

  /// Adds the tilesets to the map, and notes all of the scene's bitmaps, used or not.
  void finish(tiled::Element& map, NoteWriter& notes);

 private:
  struct Cut {
    const scene::Bitmap* bitmap = nullptr;
    image::Size tile;
    /// If this is not the whole bitmap, the tileset gets an image of its own.
    image::Rect region;
    tiled::Gid first_gid = 0;
    bool serves_layer = false;
    std::map<std::uint32_t, std::string> classes;

    image::Size layout() const { return {region.width / tile.width, region.height / tile.height}; }
    std::uint32_t tile_at(image::Point corner) const;
  };

  image::Rect whole(const scene::Bitmap& bitmap);
  bool is_frame(const scene::Bitmap& bitmap, image::Rect rect);
  Cut& cut(const scene::Bitmap& bitmap, image::Size tile, image::Rect region);
  // Each gives an `image` element without its size.
  tiled::Element image_in(const Path& file) const;
  tiled::Element made_image(const scene::Bitmap& bitmap, const std::string& ending, ByteView bytes);
  tiled::Element image_of(const scene::Bitmap& bitmap);
  tiled::Element image_for(const Cut& cut);
  tiled::Element tileset_for(const Cut& cut);
  void note_bitmap(const scene::Bitmap& bitmap, NoteWriter& notes);

  const scene::Scene* scene_;
  Destination map_;
  MadeImages made_;
  image::ImageCache* images_;

  std::deque<Cut> cuts_;
  /// By the bitmap's slot, the tile size and the region.
  std::map<std::array<int, 7>, Cut*> index_;
  tiled::Gid next_gid_ = 1;
};

/// The grid of the map that a scene becomes.
struct MapGrid {
  image::Size tile;
  image::Size cells;
};

/// A tile layer if the layer has the map's tile size, and otherwise a layer of tile objects, which
/// take their ids from `next_object_id`. The layer's map exists.
tiled::Element export_layer(const scene::Layer& layer, const scene::Scene& scene, MapGrid grid,
                            TilesetExport& tilesets, std::int64_t& next_object_id, Files& files,
                            Diagnostics& diagnostics);

inline tiled::Gid gid_of(map::Cell cell, tiled::Gid first_gid) {
  return cell.empty() ? 0 : (first_gid + cell.tile()) | tiled::gid_flags(cell.flips());
}

}  // namespace edkit::bridge

#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "edkit/ship/atlas.hpp"
#include "edkit/ship/map_export.hpp"
#include "edkit/ship/writing.hpp"

namespace edkit::ship {

/// The image of an image layer.
struct LayerImage {
  const tiled::Picture* picture = nullptr;
  image::Size size;
  /// From a `PixelStore`. Null if the file serves any engine as it is.
  const image::Image* pixels = nullptr;
};

/// What packing needs of a map's images.
struct UsedArt {
  UsedTiles tiles;
  std::vector<LayerImage> layer_images;
  /// The sizes of all the map's images, used or not, by the identities or checksums of their files.
  std::map<std::string, std::uint64_t> file_sizes;
};

/// The tiles of several maps can be compared only if all calls have the same `folder`.
UsedArt find_used_art(const tiled::Document& document, const Path& folder,
                      const tiled::ReadOptions& reading, PixelStore& pixels,
                      image::ImageCache& images, Diagnostics& diagnostics);

// What a packed tileset and a packed tile keep. What only the editor uses is left out.
/// A `tileset` element with the settings that apply to all of its tiles.
tiled::Element settings_of(const tiled::Tileset& tileset, MapExport& exporter);
/// A `tile` element with its class, properties and collision shapes.
tiled::Element description_of(const tiled::TileRef& tile, const tiled::Document& document,
                              MapExport& exporter);

/// Writes maps with shared atlases of only the tiles that they use, and with their other images,
/// into a folder that works anywhere. There are three steps:
///
/// 1. `add` each map.
/// 2. `write_images`.
/// 3. `write_map` for each.
///
/// In steps 1 and 3, different maps may be on different threads.
class Packer {
 public:
  /// `targets` has an output for each map that may be added. The images go into `folder`.
  Packer(std::span<const Destination> targets, Path folder, Notation notation,
         const tiled::ReadOptions& reading, image::ImageCache& images);

  void add(std::size_t index, tiled::Document document, Diagnostics& diagnostics);
  /// Takes back a map that was added.
  void remove(std::size_t index) { maps_[index].reset(); }
  bool has(std::size_t index) const { return maps_[index].has_value(); }

  void write_images(unsigned threads);
  void write_map(std::size_t index, Losses& losses);

  /// A line on what packing saved.
  std::string summary() const;

 private:
  /// What an image of the output is made from: a page's atlas, pixels, or a file that is copied.
  using Origin = std::variant<std::size_t, const image::Image*, Path>;

  struct PackedImage {
    std::string stem;
    image::Size size;
    /// The maps that name the image.
    std::set<std::size_t> users;
    Path file;
    std::size_t bytes = 0;
  };

  struct PackedMap {
    tiled::Document document;
    UsedArt art;
  };

  void plan_images();
  Bytes contents_of(const Origin& origin) const;
  Origin origin_of(const UsedTile& tile) const;
  Origin origin_of(const LayerImage& layer) const;
  tiled::Element image_element(const Origin& origin, const Path& target) const;
  /// `tiles` are the map's tiles on one page, by their ids on that page.
  tiled::Element tileset_for(std::size_t index,
                             const std::map<std::uint32_t, tiled::TileRef>& tiles,
                             tiled::Gid first_gid, MapExport& exporter) const;
  ExportedArt art_for(std::size_t index, MapExport& exporter) const;
  /// A `file` property that names a packed map is changed to name the map's output. Returns the
  /// other properties that lead out of the folder.
  std::vector<const tiled::Element*> redirect_files(tiled::Element& map, const Path& target) const;

  std::span<const Destination> targets_;
  Path folder_;
  Notation notation_;
  ExportOptions options_;
  image::ImageCache* images_;

  PixelStore pixels_;
  std::vector<std::optional<PackedMap>> maps_;
  std::vector<Page> pages_;
  std::map<Origin, PackedImage> packed_images_;
  /// Outputs by the identities of their inputs.
  std::map<std::string, Path> outputs_;
};

}  // namespace edkit::ship

#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "edkit/ship/atlas.hpp"
#include "edkit/tiled/draw/art.hpp"

namespace edkit::ship {

/// A tile that a map shows, by itself or as a frame.
struct UsedTile {
  /// Its sheet may still be encoded. A tile with no sheet is clear.
  map::Tile art;
  /// Tells the tile's picture from others, in any map.
  std::string picture;
  bool has_data = false;
  bool is_animated = false;
  std::vector<tiled::Frame> animation;
};

/// The tiles that a map shows of one of its tilesets.
struct UsedTileset {
  const tiled::Tileset* tileset = nullptr;
  /// For the names of its atlases.
  std::string stem;
  /// With `stem`, equal for the tilesets that share atlases: those with the same images, cut alike.
  std::string source;
  /// An animation has frames of several sizes.
  bool is_uneven = false;
  std::map<std::uint32_t, UsedTile> tiles;
};

/// Whether packing copies a tile's attribute or child of this name. The others serve only the
/// editor, or are made anew.
bool is_data(std::string_view part);

/// By their places in the document. No image file is decoded.
std::map<std::size_t, UsedTileset> used_tilesets(const tiled::Document& document, tiled::Art& art,
                                                 const Files& files, Diagnostics& diagnostics);

/// The pixels of the tiles that some maps use, by their source tilesets.
class TileStore {
 public:
  /// A tile's picture, its rectangle there, and its id if it has data.
  using TileKey = std::tuple<std::string, int, int, int, int, std::int64_t>;

  struct Source {
    std::map<TileKey, PackedTile> tiles;
    bool is_uneven = false;
    std::vector<Page> pages;
  };

  /// Decodes the tiles that are new. Safe to call from several threads.
  void add(const UsedTileset& used);
  /// Call after the last `add`. See `lay_out`.
  void lay_out_all(bool keeps_tilesets_whole);

  // A tileset or a tile that was never added is an `InputError`.
  const Source& source_of(const UsedTileset& used) const;
  const PackedTile& packed(const UsedTileset& used, std::uint32_t id) const;
  /// Whether other atlases come from a tileset of this name too.
  bool shares_name(const UsedTileset& used) const;

 private:
  using SourceKey = std::pair<std::string, std::string>;

  std::mutex mutex_;
  std::map<SourceKey, Source> sources_;
  std::map<std::string, std::set<const Source*>, std::less<>> by_name_;
  std::uint64_t pixel_count_ = 0;
};

}  // namespace edkit::ship

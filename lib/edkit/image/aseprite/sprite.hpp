#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "edkit/base/bytes.hpp"
#include "edkit/base/location.hpp"
#include "edkit/image/color.hpp"
#include "edkit/image/geometry.hpp"

/// Aseprite's files: see edkit-aseprite(5). They are here, and not with the formats of maps,
/// because one can stand wherever an image is named.
namespace edkit::image::aseprite {

enum class LayerKind : std::uint8_t { image, group, tilemap };

struct Layer {
  std::string_view name;
  LayerKind kind = LayerKind::image;
  /// The number of its group.
  std::optional<std::size_t> parent;
  bool visible = true;
  /// The transparent index is not clear in it.
  bool is_background = false;
  /// Aseprite's number for its blend mode.
  unsigned mode = 0;
  std::uint8_t opacity = 255;
  std::uint32_t tileset = 0;
};

/// Rows of pixels, or of a tilemap's cells, as the file has them.
struct Stored {
  Size size;
  ByteView bytes;
  bool is_compressed = true;
};

/// The bits of a tilemap's cell.
struct CellMasks {
  std::uint32_t tile = 0;
  std::uint32_t flip_x = 0;
  std::uint32_t flip_y = 0;
  std::uint32_t transpose = 0;
};

/// What one layer shows in one frame.
struct Cel {
  Point position;
  std::uint8_t opacity = 255;
  int z_index = 0;
  /// Linked cels have the same bytes.
  Stored content;
  /// Set in a tilemap.
  std::optional<CellMasks> masks;
};

struct Frame {
  std::uint32_t milliseconds = 0;
  /// Its place in `Sprite::palettes`.
  std::size_t palette = 0;
  /// By layer.
  std::map<std::size_t, Cel> cels;
};

struct Tileset {
  std::string_view name;
  Size tile;
  std::uint32_t count = 0;
  /// One under another.
  Stored tiles;
  bool first_is_empty = true;
};

/// It refers to the file's bytes, none of which have been unpacked.
struct Sprite {
  Location where;
  Size size;
  /// The editor's grid, which may be empty.
  Size grid;
  /// 4 is RGBA, 2 is grey and alpha, and 1 is an index.
  std::size_t pixel_size = 4;
  std::uint8_t transparent_index = 0;
  /// Whether a group is flattened, and then blended with its own mode and opacity.
  bool composites_groups = false;
  /// Bottom first, and a group before its members.
  std::vector<Layer> layers;
  /// There is at least one.
  std::vector<Frame> frames;
  /// Only the entries that an index can reach.
  std::vector<std::vector<Rgba>> palettes;
  std::map<std::uint32_t, Tileset> tilesets;

  /// The animation loops.
  std::size_t frame_at(std::uint64_t milliseconds) const;
  /// For each layer, whether it and all its groups are visible.
  std::vector<bool> visible_layers() const;
};

constexpr unsigned blend_mode_count = 19;

/// Adobe's swatch files have the same ending, and another signature.
bool starts_a_sprite(std::string_view contents);

/// A fault is an `InputError`.
Sprite read_sprite(ByteView file, const Location& where);

}  // namespace edkit::image::aseprite

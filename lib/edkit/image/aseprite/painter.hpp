#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "edkit/image/aseprite/sprite.hpp"
#include "edkit/image/image.hpp"

namespace edkit::image::aseprite {

/// A tile of a tilemap. It is transposed first, and then mirrored.
struct PlacedTile {
  std::uint32_t tile = 0;
  Point position;
  bool transposed = false;
  bool flip_x = false;
  bool flip_y = false;
};

/// Pixels with their place on the canvas.
struct Patch {
  Image image;
  Point position;
};

/// Unpacks and composites a sprite, to which it refers. Damaged data, and more work in all than
/// `limits::sprite_pixels`, are each an `InputError`.
class Painter {
 public:
  explicit Painter(const Sprite& sprite) : sprite_(&sprite) {}

  /// The whole canvas. `shown` says for each layer whether it is drawn; a group's entry is ignored.
  Image flatten(std::size_t frame, const std::vector<bool>& shown);

  // These take a layer that has a cel in the frame.
  /// What the cel covers of the canvas; may be empty.
  Rect bounds_of(std::size_t frame, std::size_t layer) const;
  /// Without its opacity.
  Patch paint(std::size_t frame, std::size_t layer);
  /// The tiles of a tilemap that reach the canvas.
  std::vector<PlacedTile> tiles_of(std::size_t frame, std::size_t layer);

  const Image& tileset_image(std::uint32_t tileset, std::size_t palette);

 private:
  void count(Size size);
  Bytes unpack(const Stored& stored, std::size_t item_size);
  Image colors_of(const Stored& stored, std::size_t palette, bool is_background);
  Image flatten_group(std::size_t frame, const std::vector<bool>& shown,
                      std::optional<std::size_t> group);

  const Sprite* sprite_;
  std::uint64_t pixel_count_ = 0;
  std::map<std::pair<std::uint32_t, std::size_t>, Image> tileset_images_;
};

/// As a sheet, a file is its first frame with its visible layers.
Size sheet_size(ByteView bytes, const Location& where);
Image decode_sheet(ByteView bytes, const Location& where);

}  // namespace edkit::image::aseprite

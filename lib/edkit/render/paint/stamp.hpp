#pragma once

#include <cstddef>
#include <optional>

#include "edkit/map/map.hpp"
#include "edkit/render/paint/canvas.hpp"
#include "edkit/render/paint/shade.hpp"

namespace edkit::render {

/// Coordinates stay within this of 0, so that adding a few of them cannot overflow.
constexpr int farthest = 1 << 28;

/// Rounds down. What lies beyond `farthest`, or is no number, ends up there.
int floor_within_reach(double value);
/// The pixel that a corner between pixels snaps to.
Point nearest_pixel(map::Vector place);

/// One tile in one place, read straight from its sheet.
class Stamp {
 public:
  /// With the bottom-left corner of the flipped tile at `foot`, moved by the tile's offset.
  static Stamp standing(const map::Tile& tile, map::Flips flips, Point foot);
  static Stamp hanging(const map::Tile& tile, Point top_left);
  static Stamp of_sprite(const map::Tile& tile, const map::Sprite& sprite);

  /// It changes no pixel outside these.
  Rect bounds() const { return bounds_; }
  void draw(Canvas canvas, Shade shade) const;

 private:
  /// From the picture back to the tile, for one that is scaled or turned.
  struct Transform {
    map::Vector position;
    map::Vector pivot;
    map::Vector scale;
    map::Rotation turn;
    /// Tips a sample that falls between two pixels, whatever the rounding of the rest.
    double bias;
  };

  Stamp(const map::Tile& tile, map::Flips flips);

  void place(Point top_left) { bounds_ = visible_.moved(top_left); }
  void transform(const map::Sprite& sprite);
  /// Of a point of the flipped tile that lies in `visible_`.
  const Rgba* address(Point point) const;
  /// The pixels that fall on a run of the picture, in the sheet or else in `buffer`.
  std::span<const Rgba> fetch(Point from, std::span<Rgba> buffer) const;
  void sample(Point from, std::span<Rgba> into) const;

  Size size_;
  /// The part of the flipped tile that lies in the sheet, and how to walk it there.
  Rect visible_;
  const Rgba* first_ = nullptr;
  std::ptrdiff_t step_x_ = 1;
  std::ptrdiff_t step_y_ = 0;

  Rect bounds_;
  std::optional<Transform> transform_;
};

}  // namespace edkit::render

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "edkit/map/map.hpp"
#include "edkit/render/paint/canvas.hpp"
#include "edkit/render/paint/id_table.hpp"
#include "edkit/render/paint/shade.hpp"

namespace edkit::render {

/// Coordinates stay within this of 0, so that adding a few of them cannot overflow.
constexpr int farthest = 1 << 28;

/// Rounds down. What lies beyond `farthest`, or is no number, ends up there.
int floor_within_reach(double value);
/// The pixel that a corner between pixels snaps to.
Point nearest_pixel(map::Vector place);

/// One way to draw a tile: flipped, shaded, and perhaps scaled and turned. Its geometry is known
/// before its sheet is decoded.
class Blit {
 public:
  /// With the bottom-left corner of the flipped tile at 0, 0, moved by the tile's offset.
  Blit(const map::Map& map, map::Cell cell, Shade shade);
  /// A sprite that is scaled or turned, in its place on the map.
  Blit(const map::Map& map, const map::Sprite& sprite, Shade shade);

  std::uint32_t tile() const { return cell_.tile(); }
  /// It changes no pixel outside these.
  Rect bounds() const { return bounds_; }
  /// Where the top-left corner of the flipped tile lies, unless it is scaled or turned.
  Point corner() const { return corner_; }
  /// A part of the sheet that holds all that it draws on `area`.
  Rect source_of(const map::Map& map, Rect area) const;

  /// Finds the tile's pixels again, after they were decoded.
  void read_from(const map::Tile& tile);
  /// The pixel of the tile that is stretched over all of `area`, if there is one.
  std::optional<Rgba> single_color(Rect area) const {
    return transform_ ? sampled_color(area) : std::nullopt;
  }
  /// Blends it over the canvas. `kinds` is as for `image::blend_rows`.
  void draw(Canvas canvas, image::Coverage kinds) const;

 private:
  /// From the picture back to the tile, for one that is scaled or turned.
  struct Transform {
    map::Vector position;
    map::Vector pivot;
    map::Vector scale;
    map::Rotation turn;
    /// Decides a sample that falls exactly between two pixels, whatever the rounding of the rest.
    double bias;
  };

  void transform(const map::Sprite& sprite);
  /// The pixel of the flipped tile that a pixel of the picture shows. It may not be visible.
  Point sample(Point pixel) const;
  std::optional<Rgba> sampled_color(Rect area) const;
  /// Of a point of the flipped tile that lies in `visible_`.
  const Rgba* address(Point point) const;
  bool is_plain() const { return !transform_ && step_x_ == 1 && shade_.changes_nothing(); }
  /// Draws a narrow part by way of a buffer for each row.
  void draw_strip(Rect part, Canvas canvas, image::Coverage kinds) const;

  map::Cell cell_;
  Shade shade_;
  Size size_;
  /// The part of the flipped tile that lies in the sheet, and how to walk it there.
  Rect visible_;
  const Rgba* first_ = nullptr;
  std::ptrdiff_t step_x_ = 1;
  std::ptrdiff_t step_y_ = 0;

  Point corner_;
  Rect bounds_;
  std::shared_ptr<const Transform> transform_;
};

/// A blit, by its number in `Blits`, and how far it is moved.
struct Placement {
  std::uint32_t blit;
  Point shift;
};

/// The distinct blits of a map. It refers to the map.
class Blits {
 public:
  explicit Blits(const map::Map& map) : map_(&map) {}

  std::uint32_t add(map::Cell cell, Shade shade);
  Placement add(const map::Sprite& sprite, Shade shade);
  /// What `add` returned for these, or `IdTable::none`.
  std::uint32_t find(map::Cell cell, Shade shade) const { return ids_.find(key_of(cell, shade)); }

  const Blit& operator[](std::uint32_t id) const { return blits_[id]; }
  Rect bounds_of(Placement placement) const {
    return blits_[placement.blit].bounds().moved(placement.shift);
  }
  std::size_t size() const { return blits_.size(); }
  std::span<Blit> all() { return blits_; }

 private:
  static IdTable::Key key_of(map::Cell cell, Shade shade) {
    return {cell.bits(), image::word_of(shade.tint()), shade.opacity()};
  }

  const map::Map* map_;
  std::vector<Blit> blits_;
  IdTable ids_;
};

}  // namespace edkit::render

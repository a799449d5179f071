#include "edkit/render/paint/stamp.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace edkit::render {
namespace {

using map::Vector;

int within_reach(int value) {
  return std::clamp(value, -farthest, farthest);
}

}  // namespace

int floor_within_reach(double value) {
  if (value >= -farthest && value <= farthest) return static_cast<int>(std::floor(value));
  return value < 0 ? -farthest : farthest;
}

Point nearest_pixel(Vector place) {
  return {floor_within_reach(place.x + 0.5), floor_within_reach(place.y + 0.5)};
}

Stamp::Stamp(const map::Tile& tile, map::Flips flips) {
  if (!tile.sheet) return;
  const Rect source{within_reach(tile.source.x), within_reach(tile.source.y),
                    within_reach(tile.source.width), within_reach(tile.source.height)};
  const Rect part = intersection(source, tile.sheet->bounds());
  if (part.empty()) return;

  size_ = source.size();
  visible_ = part.moved(Point{} - source.origin());
  first_ = &tile.sheet->row(part.y)[to_size(part.x)];
  step_y_ = tile.sheet->width();
  if ((flips & map::flip_transpose) != 0) {
    size_ = {size_.height, size_.width};
    visible_ = {visible_.y, visible_.x, visible_.height, visible_.width};
    std::swap(step_x_, step_y_);
  }
  if ((flips & map::flip_horizontal) != 0) {
    visible_.x = size_.width - visible_.right();
    first_ += (visible_.width - 1) * std::exchange(step_x_, -step_x_);
  }
  if ((flips & map::flip_vertical) != 0) {
    visible_.y = size_.height - visible_.bottom();
    first_ += (visible_.height - 1) * std::exchange(step_y_, -step_y_);
  }
}

Stamp Stamp::standing(const map::Tile& tile, map::Flips flips, Point foot) {
  Stamp stamp{tile, flips};
  const Point corner =
      foot + Point{within_reach(tile.offset.x), within_reach(tile.offset.y) - stamp.size_.height};
  const int angle =
      ((flips & map::turn_60) != 0 ? 60 : 0) + ((flips & map::turn_120) != 0 ? 120 : 0);
  if (angle == 0) {
    stamp.place(corner);
  } else {
    const Vector center{stamp.size_.width / 2.0, stamp.size_.height / 2.0};
    stamp.transform({.position = map::vector_of(corner) + center,
                     .pivot = center,
                     .angle = static_cast<double>(angle)});
  }
  return stamp;
}

Stamp Stamp::hanging(const map::Tile& tile, Point top_left) {
  Stamp stamp{tile, 0};
  stamp.place(top_left);
  return stamp;
}

Stamp Stamp::of_sprite(const map::Tile& tile, const map::Sprite& sprite) {
  Stamp stamp{tile, sprite.cell.flips()};
  if (sprite.scale != Vector{1, 1} || sprite.angle != 0) {
    stamp.transform(sprite);
  } else if (sprite.ties == map::Ties::down) {
    stamp.place(nearest_pixel(sprite.position - sprite.pivot));
  } else {
    stamp.place(Point{} - nearest_pixel(sprite.pivot - sprite.position));
  }
  return stamp;
}

void Stamp::transform(const map::Sprite& sprite) {
  if (visible_.empty() || sprite.scale.x == 0 || sprite.scale.y == 0) return;
  constexpr double nudge = 0x1p-36;
  transform_ = {sprite.position, sprite.pivot, sprite.scale, map::Rotation::by(sprite.angle),
                sprite.ties == map::Ties::up ? nudge : -nudge};
  const auto [low, high] = sprite.box_of(visible_);
  // A pixel is drawn only if its centre is covered, so an edge may be rounded by less than half.
  bounds_ = Rect::from_edges(floor_within_reach(low.x + 0.25), floor_within_reach(low.y + 0.25),
                             floor_within_reach(high.x + 0.75), floor_within_reach(high.y + 0.75));
}

const Rgba* Stamp::address(Point point) const {
  return first_ + (((point.x - visible_.x) * step_x_) + ((point.y - visible_.y) * step_y_));
}

void Stamp::sample(Point from, std::span<Rgba> into) const {
  const Transform& back = *transform_;
  const double dy = from.y + 0.5 - back.position.y;
  int x = from.x;
  for (Rgba& pixel : into) {
    const double dx = x++ + 0.5 - back.position.x;
    const double u = (((dx * back.turn.cos) + (dy * back.turn.sin)) / back.scale.x) + back.pivot.x;
    const double v = (((dy * back.turn.cos) - (dx * back.turn.sin)) / back.scale.y) + back.pivot.y;
    const Vector at{u + back.bias, v + back.bias};
    const bool inside = at.x >= visible_.x && at.x < visible_.right() && at.y >= visible_.y &&
                        at.y < visible_.bottom();
    pixel = inside ? *address({static_cast<int>(at.x), static_cast<int>(at.y)}) : Rgba{};
  }
}

std::span<const Rgba> Stamp::fetch(Point from, std::span<Rgba> buffer) const {
  if (transform_) {
    sample(from, buffer);
    return buffer;
  }
  const Rgba* start = address(from - bounds_.origin() + visible_.origin());
  if (step_x_ == 1) return {start, buffer.size()};
  for (std::ptrdiff_t at = 0; Rgba & pixel : buffer) pixel = start[std::exchange(at, at + step_x_)];
  return buffer;
}

void Stamp::draw(Canvas canvas, Shade shade) const {
  constexpr int longest_run = 64;
  std::array<Rgba, longest_run> storage;
  const Rect part = intersection(bounds_, canvas.area);
  for (int y = part.y; y < part.bottom(); ++y) {
    for (int x = part.x; x < part.right(); x += longest_run) {
      const int width = std::min(longest_run, part.right() - x);
      const std::span<Rgba> buffer = std::span{storage}.first(to_size(width));
      std::span<const Rgba> pixels = fetch({x, y}, buffer);
      if (!shade.changes_nothing()) {
        if (pixels.data() != buffer.data()) std::ranges::copy(pixels, buffer.begin());
        shade.apply(buffer);
        pixels = buffer;
      }
      image::blend_row(pixels, canvas.run({x, y}, width));
    }
  }
}

}  // namespace edkit::render

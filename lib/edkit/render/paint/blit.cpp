#include "edkit/render/paint/blit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "edkit/base/vectorized.hpp"

namespace edkit::render {
namespace {

using map::Vector;

constexpr int strip_width = 128;

int within_reach(int value) {
  return std::clamp(value, -farthest, farthest);
}

Rect source_within_reach(const map::Tile& tile) {
  return {within_reach(tile.source.x), within_reach(tile.source.y), within_reach(tile.source.width),
          within_reach(tile.source.height)};
}

EDKIT_VECTORIZED void gather(const Rgba* __restrict start, std::ptrdiff_t step,
                             std::span<Rgba> into) {
  const auto gather_by = [&](std::ptrdiff_t known_step) {
    for (std::ptrdiff_t x = 0; Rgba & pixel : into) {
      image::set_word(pixel, image::word_of(start[x++ * known_step]));
    }
  };
  // A step that the compiler knows lets it use vectors.
  if (step == 1) {
    gather_by(1);
  } else if (step == -1) {
    gather_by(-1);
  } else {
    gather_by(step);
  }
}

}  // namespace

int floor_within_reach(double value) {
  if (value >= -farthest && value <= farthest) return static_cast<int>(std::floor(value));
  return value < 0 ? -farthest : farthest;
}

Point nearest_pixel(Vector place) {
  return {floor_within_reach(place.x + 0.5), floor_within_reach(place.y + 0.5)};
}

Blit::Blit(const map::Map& map, map::Cell cell, Shade shade) : cell_(cell), shade_(shade) {
  const map::Tile& tile = map.tile(cell.tile());
  read_from(tile);
  corner_ = {within_reach(tile.offset.x), within_reach(tile.offset.y) - size_.height};
  const int angle = ((cell.flips() & map::turn_60) != 0 ? 60 : 0) +
                    ((cell.flips() & map::turn_120) != 0 ? 120 : 0);
  if (angle == 0 && !tile.shapes) {
    bounds_ = visible_.moved(corner_);
    return;
  }
  const Vector center{size_.width / 2.0, size_.height / 2.0};
  const map::Sprite turned{.position = map::vector_of(corner_) + center,
                           .pivot = center,
                           .angle = static_cast<double>(angle)};
  if (tile.shapes) {
    // Wider lines would only cover the neighbouring tiles many times over.
    trace(tile, turned, std::min(map.line_width, std::max(2.0, center.x)));
  } else {
    transform(turned);
  }
}

Blit::Blit(const map::Map& map, const map::Sprite& sprite, Shade shade)
    : cell_(sprite.cell), shade_(shade) {
  const map::Tile& own = map.tile(tile());
  read_from(own);
  if (own.shapes) {
    trace(own, sprite, map.line_width);
  } else {
    transform(sprite);
  }
}

void Blit::trace(const map::Tile& tile, const map::Sprite& sprite, double line_width) {
  const map::Flips flips = cell_.flips();
  const auto turn = map::Rotation::by(sprite.angle);
  const auto place = [&](Vector point) {
    if ((flips & map::flip_transpose) != 0) std::swap(point.x, point.y);
    if ((flips & map::flip_horizontal) != 0) point.x = size_.width - point.x;
    if ((flips & map::flip_vertical) != 0) point.y = size_.height - point.y;
    return sprite.position + turn((point - sprite.pivot) * sprite.scale);
  };
  painter_ = std::make_shared<ShapePainter>(*tile.shapes, place, line_width);
  bounds_ = painter_->bounds();
  shade_ = shade_.for_shapes();
}

void Blit::read_from(const map::Tile& tile) {
  const Rect source = source_within_reach(tile);
  const Rect part = intersection(source, tile.sheet_bounds());
  const bool is_transposed = (cell_.flips() & map::flip_transpose) != 0;
  size_ = is_transposed ? Size{source.height, source.width} : source.size();
  if (tile.shapes) return;
  if (part.empty()) {
    visible_ = bounds_ = {};
    return;
  }
  visible_ = part.moved(Point{} - source.origin());
  step_x_ = 1;
  step_y_ = tile.sheet_bounds().width;
  std::ptrdiff_t first = (part.y * step_y_) + part.x;
  if (is_transposed) {
    visible_ = {visible_.y, visible_.x, visible_.height, visible_.width};
    std::swap(step_x_, step_y_);
  }
  if ((cell_.flips() & map::flip_horizontal) != 0) {
    visible_.x = size_.width - visible_.right();
    first += (visible_.width - 1) * std::exchange(step_x_, -step_x_);
  }
  if ((cell_.flips() & map::flip_vertical) != 0) {
    visible_.y = size_.height - visible_.bottom();
    first += (visible_.height - 1) * std::exchange(step_y_, -step_y_);
  }
  if (tile.sheet) first_ = tile.sheet->pixels().data() + first;
  if (!transform_) bounds_ = intersection(bounds_, visible_.moved(corner_));
}

void Blit::transform(const map::Sprite& sprite) {
  if (visible_.empty() || sprite.scale.x == 0 || sprite.scale.y == 0) return;
  constexpr double nudge = 0x1p-36;
  transform_ = std::make_shared<Transform>(
      Transform{sprite.position, sprite.pivot, sprite.scale, map::Rotation::by(sprite.angle),
                sprite.ties == map::Ties::up ? nudge : -nudge});
  const auto [low, high] = sprite.box_of(visible_);
  // A pixel is drawn only if its centre is covered, so an edge may be rounded by less than half.
  bounds_ = Rect::from_edges(floor_within_reach(low.x + 0.25), floor_within_reach(low.y + 0.25),
                             floor_within_reach(high.x + 0.75), floor_within_reach(high.y + 0.75));
}

Rect Blit::source_of(const map::Map& map, Rect area) const {
  area = intersection(area, bounds_);
  if (area.empty()) return {};
  const Rect source = source_within_reach(map.tile(tile()));
  const bool is_upright = !transform_ && cell_.flips() == 0;
  return intersection(is_upright ? area.moved(source.origin() - corner_) : source,
                      map.tile(tile()).sheet_bounds());
}

Point Blit::sample(Point pixel) const {
  const Transform& back = *transform_;
  const double dx = pixel.x + 0.5 - back.position.x;
  const double dy = pixel.y + 0.5 - back.position.y;
  const double u = (((dx * back.turn.cos) + (dy * back.turn.sin)) / back.scale.x) + back.pivot.x;
  const double v = (((dy * back.turn.cos) - (dx * back.turn.sin)) / back.scale.y) + back.pivot.y;
  const auto index = [](double at) { return at >= 0 && at < farthest ? static_cast<int>(at) : -1; };
  return {index(u + back.bias), index(v + back.bias)};
}

const Rgba* Blit::address(Point point) const {
  return first_ + (((point.x - visible_.x) * step_x_) + ((point.y - visible_.y) * step_y_));
}

std::optional<Rgba> Blit::sampled_color(Rect area) const {
  if (!bounds_.encloses(area)) return std::nullopt;
  if (painter_) return painter_->single_color(area);
  const Point first = sample(area.origin());
  const Point last{area.right() - 1, area.bottom() - 1};
  const bool is_single = visible_.contains(first) && sample(last) == first &&
                         sample({area.x, last.y}) == first && sample({last.x, area.y}) == first;
  return is_single ? std::optional{*address(first)} : std::nullopt;
}

void Blit::draw_strip(Rect part, Canvas canvas, image::Coverage kinds) const {
  std::array<Rgba, strip_width> storage;
  const std::span<Rgba> row = std::span{storage}.first(to_size(part.width));
  // Without a turn, each row of a scaled tile takes the same columns.
  const bool is_scaled = transform_ && transform_->turn.sin == 0;
  std::array<int, strip_width> columns;
  for (int x = 0; is_scaled && x < part.width; ++x) {
    columns[to_size(x)] = sample({part.x + x, part.y}).x;
  }
  const auto pixel_at = [&](Point at) { return visible_.contains(at) ? *address(at) : Rgba{}; };

  for (int y = part.y; y < part.bottom(); ++y) {
    if (is_scaled) {
      const int line = sample({part.x, y}).y;
      for (std::size_t x = 0; x < row.size(); ++x) row[x] = pixel_at({columns[x], line});
    } else if (transform_) {
      for (int x = part.x; Rgba & pixel : row) pixel = pixel_at(sample({x++, y}));
    } else {
      gather(address(Point{part.x, y} - corner_), step_x_, row);
    }
    const std::span<Rgba> below = canvas.run({part.x, y}, part.width);
    if (has_blend_mode() && kinds.translucent) {
      shade_.blend(row, below);
    } else {
      shade_.apply(row);
      image::blend_rows({row.data()}, {below.data()}, {part.width, 1}, kinds);
    }
  }
}

void Blit::draw_shapes(Rect part, Canvas canvas) const {
  std::vector<Rgba> storage;
  const Canvas painted = Canvas::in(storage, part);
  painter_->paint(painted);
  shade_.apply(painted.pixels);
  image::blend_rows({painted.pixels.data(), part.width},
                    {canvas.run(part.origin(), part.width).data(), canvas.area.width}, part.size());
}

void Blit::draw(Canvas canvas, image::Coverage kinds) const {
  const Rect part = intersection(bounds_, canvas.area);
  if (part.empty()) return;
  if (painter_) {
    draw_shapes(part, canvas);
    return;
  }
  if (is_plain()) {
    image::blend_rows({address(part.origin() - corner_), step_y_},
                      {canvas.run(part.origin(), part.width).data(), canvas.area.width},
                      part.size(), kinds);
    return;
  }
  for (int x = part.x; x < part.right(); x += strip_width) {
    draw_strip({x, part.y, std::min(strip_width, part.right() - x), part.height}, canvas, kinds);
  }
}

std::uint32_t Blits::add(map::Cell cell, Shade shade) {
  return ids_.find_or_add(key_of(cell, shade), [&] {
    blits_.emplace_back(*map_, cell, shade);
    return static_cast<std::uint32_t>(blits_.size() - 1);
  });
}

Placement Blits::add(const map::Sprite& sprite, Shade shade) {
  if (sprite.scale != Vector{1, 1} || sprite.angle != 0 || map_->tile(sprite.cell.tile()).shapes) {
    blits_.emplace_back(*map_, sprite, shade);
    return {static_cast<std::uint32_t>(blits_.size() - 1), {}};
  }
  const Point corner = sprite.ties == map::Ties::down
                           ? nearest_pixel(sprite.position - sprite.pivot)
                           : Point{} - nearest_pixel(sprite.pivot - sprite.position);
  const std::uint32_t id = add(without_turns(sprite.cell), shade);
  return {id, corner - blits_[id].corner()};
}

std::uint32_t Blits::add_clipped(Placement placement, Rect area) {
  Blit clipped = blits_[placement.blit];
  clipped.clip(area.moved(Point{} - placement.shift));
  blits_.push_back(std::move(clipped));
  return static_cast<std::uint32_t>(blits_.size() - 1);
}

}  // namespace edkit::render

#include "edkit/render/paint/placed_layer.hpp"

#include <algorithm>
#include <vector>

#include "edkit/render/paint/placed_tiles.hpp"

namespace edkit::render {
namespace {

class PlacedSprites final : public PlacedLayer {
 public:
  PlacedSprites(const map::Map& map, const map::Layer& layer, const map::SpriteLayer& content)
      : PlacedLayer(layer) {
    for (map::Sprite sprite : content.sprites) {
      sprite.position = sprite.position + layer.offset;
      const Stamp stamp = Stamp::of_sprite(map.tile(sprite.cell.tile()), sprite);
      if (stamp.bounds().empty()) continue;
      shelve(stamp.bounds(), stamps_.size());
      stamps_.push_back(stamp);
    }
    std::ranges::sort(shelved_, {}, &Shelved::place);
  }

  void visit(Rect area, const Visitor& visitor) const override {
    std::vector<std::size_t> found;
    for (int shelf = 0; shelf <= tallest_shelf_; ++shelf) {
      const std::pair highest{shelf, area.y - (1 << shelf)};
      const std::pair lowest{shelf, area.bottom()};
      for (auto each = std::ranges::lower_bound(shelved_, highest, {}, &Shelved::place);
           each != shelved_.end() && each->place < lowest; ++each) {
        if (!intersection(each->bounds, area).empty()) found.push_back(each->index);
      }
    }
    std::ranges::sort(found);
    for (const std::size_t index : found) visitor(stamps_[index]);
  }

  Rect extend(Rect base) const override {
    for (const Stamp& stamp : stamps_) base = enclosing(base, stamp.bounds());
    return base;
  }

  double overdraw(Rect area) const override {
    double pixels = 0;
    for (const Stamp& stamp : stamps_) {
      pixels += static_cast<double>(intersection(stamp.bounds(), area).size().area());
    }
    return pixels;
  }

 private:
  /// Sprites of up to 2^n rows stand on shelf n, ordered by their tops. So those that touch a band
  /// are one short stretch of each shelf, however tall a few others are.
  struct Shelved {
    std::pair<int, int> place;
    Rect bounds;
    std::size_t index;
  };

  void shelve(Rect bounds, std::size_t index) {
    int shelf = 0;
    while ((1 << shelf) < bounds.height) ++shelf;
    tallest_shelf_ = std::max(tallest_shelf_, shelf);
    shelved_.push_back({{shelf, bounds.y}, bounds, index});
  }

  std::vector<Stamp> stamps_;
  std::vector<Shelved> shelved_;
  int tallest_shelf_ = -1;
};

class PlacedImage final : public PlacedLayer {
 public:
  PlacedImage(const map::Map& map, const map::Layer& layer, const map::ImageLayer& content)
      : PlacedLayer(layer),
        tile_(&map.tile(content.tile)),
        corner_(nearest_pixel(layer.offset)),
        repeat_x_(content.repeat_x),
        repeat_y_(content.repeat_y) {}

  void visit(Rect area, const Visitor& visitor) const override {
    if (Stamp::hanging(*tile_, corner_).bounds().empty()) return;
    const Size step{std::min(tile_->source.width, farthest),
                    std::min(tile_->source.height, farthest)};
    const Point first{repeat_x_ ? last_repeat(corner_.x, step.width, area.x) : corner_.x,
                      repeat_y_ ? last_repeat(corner_.y, step.height, area.y) : corner_.y};
    const Point end{repeat_x_ ? area.right() : first.x + 1,
                    repeat_y_ ? area.bottom() : first.y + 1};
    for (int y = first.y; y < end.y; y += step.height) {
      for (int x = first.x; x < end.x; x += step.width) visitor(Stamp::hanging(*tile_, {x, y}));
    }
  }

  Rect extend(Rect base) const override {
    const Rect once = Stamp::hanging(*tile_, corner_).bounds();
    if (once.empty()) return base;
    const Rect& across = repeat_x_ ? base : once;
    const Rect& down = repeat_y_ ? base : once;
    return enclosing(base, {across.x, down.y, across.width, down.height});
  }

  double overdraw(Rect area) const override {
    const Rect drawn = repeat_x_ || repeat_y_ ? area : Stamp::hanging(*tile_, corner_).bounds();
    return static_cast<double>(intersection(drawn, area).size().area());
  }

 private:
  /// Where the last copy begins that does not begin after `edge`.
  static int last_repeat(int start, int step, int edge) {
    return start + (image::floor_div(edge - start, step) * step);
  }

  const map::Tile* tile_;
  Point corner_;
  bool repeat_x_;
  bool repeat_y_;
};

}  // namespace

std::unique_ptr<PlacedLayer> place(const map::Map& map, const map::Layer& layer) {
  if (const auto* tiles = std::get_if<map::TileLayer>(&layer.content)) {
    return std::make_unique<PlacedTiles>(map, layer, *tiles);
  }
  if (const auto* sprites = std::get_if<map::SpriteLayer>(&layer.content)) {
    return std::make_unique<PlacedSprites>(map, layer, *sprites);
  }
  return std::make_unique<PlacedImage>(map, layer, std::get<map::ImageLayer>(layer.content));
}

}  // namespace edkit::render

#include <algorithm>
#include <bit>
#include <utility>

#include "edkit/render/paint/placed_map.hpp"

namespace edkit::render {
namespace {

class PlacedSprites final : public PlacedLayer {
 public:
  PlacedSprites(const map::Layer& layer, const map::SpriteLayer& content, Blits& blits) {
    for (map::Sprite sprite : content.sprites) {
      sprite.position = sprite.position + layer.offset;
      const Placement placement = blits.add(sprite, Shade::of(layer));
      const Rect bounds = blits.bounds_of(placement);
      if (bounds.empty()) continue;
      const auto height_class = static_cast<int>(std::bit_width(to_size(bounds.height - 1)));
      index_.push_back({{height_class, bounds.y}, bounds, placements_.size()});
      placements_.push_back(placement);
    }
    std::ranges::sort(index_, {}, &Entry::key);
  }

  void list(Rect area, std::vector<Placement>& placements) const override {
    if (index_.empty()) return;
    std::vector<std::size_t> found;
    for (int height_class = 0; height_class <= index_.back().key.first; ++height_class) {
      const std::pair highest{height_class, area.y - (1 << height_class)};
      const std::pair lowest{height_class, area.bottom()};
      for (auto entry = std::ranges::lower_bound(index_, highest, {}, &Entry::key);
           entry != index_.end() && entry->key < lowest; ++entry) {
        if (!intersection(entry->bounds, area).empty()) found.push_back(entry->sprite);
      }
    }
    std::ranges::sort(found);
    for (const std::size_t sprite : found) placements.push_back(placements_[sprite]);
  }

  std::vector<Rect> outline(Rect /*area*/) const override {
    std::vector<Rect> rects(index_.size());
    std::ranges::transform(index_, rects.begin(), &Entry::bounds);
    return rects;
  }

 private:
  /// Class n holds the sprites of up to 2^n rows, and is sorted by their top edges. So the
  /// sprites that touch a band are one short range of each class, however tall a few others are.
  struct Entry {
    std::pair<int, int> key;
    Rect bounds;
    std::size_t sprite;
  };

  std::vector<Placement> placements_;
  std::vector<Entry> index_;
};

class PlacedImage final : public PlacedLayer {
 public:
  PlacedImage(const map::Map& map, const map::Layer& layer, const map::ImageLayer& content,
              Blits& blits)
      : corner_(nearest_pixel(layer.offset)),
        step_{std::min(map.tile(content.tile).source.width, farthest),
              std::min(map.tile(content.tile).source.height, farthest)},
        repeat_x_(content.repeat_x),
        repeat_y_(content.repeat_y),
        once_(blits.add({map::Cell{content.tile}, map::vector_of(corner_)}, Shade::of(layer))),
        bounds_(blits.bounds_of(once_)) {}

  void list(Rect area, std::vector<Placement>& placements) const override {
    if (bounds_.empty()) return;
    // The repeats are the cells of a lattice.
    const Rect repeat = Lattice{area, Rect::at(corner_, step_)}.box_of({});
    const Point first{repeat_x_ ? repeat.x : corner_.x, repeat_y_ ? repeat.y : corner_.y};
    const Point end{repeat_x_ ? area.right() : first.x + 1,
                    repeat_y_ ? area.bottom() : first.y + 1};
    for (int y = first.y; y < end.y; y += step_.height) {
      for (int x = first.x; x < end.x; x += step_.width) {
        placements.push_back({once_.blit, once_.shift + (Point{x, y} - corner_)});
      }
    }
  }

  std::vector<Rect> outline(Rect area) const override {
    if (bounds_.empty()) return {};
    const Rect& across = repeat_x_ ? area : bounds_;
    const Rect& down = repeat_y_ ? area : bounds_;
    return {Rect{across.x, down.y, across.width, down.height}};
  }

 private:
  Point corner_;
  Size step_;
  bool repeat_x_;
  bool repeat_y_;
  Placement once_;
  Rect bounds_;
};

/// Another layer within a rectangle. A tile that crosses the edge gets a clipped blit.
class ClippedLayer final : public PlacedLayer {
 public:
  ClippedLayer(std::unique_ptr<PlacedLayer> layer, Rect clip, Blits& blits)
      : layer_(std::move(layer)), clip_(clip), blits_(&blits) {
    std::vector<Placement> placements;
    const auto [x, y, width, height] = clip;
    for (const Rect edge : {Rect{x, y, width, 1}, Rect{x, y + height - 1, width, 1},
                            Rect{x, y, 1, height}, Rect{x + width - 1, y, 1, height}}) {
      layer_->list(edge, placements);
    }
    for (const Placement each : placements) {
      if (clip.encloses(blits.bounds_of(each))) continue;
      clipped_.find_or_add(key_of(each), [&] { return blits.add_clipped(each, clip); });
    }
  }

  void list(Rect area, std::vector<Placement>& placements) const override {
    area = intersection(area, clip_);
    if (area.empty()) return;
    std::vector<Placement> all;
    layer_->list(area, all);
    for (Placement each : all) {
      if (!clip_.encloses(blits_->bounds_of(each))) each.blit = clipped_.find(key_of(each));
      if (each.blit != IdTable::none) placements.push_back(each);
    }
  }

  std::vector<Rect> outline(Rect area) const override {
    std::vector<Rect> rects = layer_->outline(area);
    for (Rect& rect : rects) rect = intersection(rect, clip_);
    return rects;
  }

  Rect extend(Rect base) const override {
    return enclosing(base, intersection(layer_->extend(base), clip_));
  }
  double overdraw(Rect area) const override { return layer_->overdraw(intersection(area, clip_)); }
  Rect unit() const override { return layer_->unit(); }

 private:
  static IdTable::Key key_of(Placement placement) {
    return {placement.blit, static_cast<std::uint32_t>(placement.shift.x),
            static_cast<std::uint32_t>(placement.shift.y)};
  }

  std::unique_ptr<PlacedLayer> layer_;
  Rect clip_;
  const Blits* blits_;
  IdTable clipped_;
};

}  // namespace

Rect PlacedLayer::extend(Rect base) const {
  for (const Rect rect : outline(base)) base = enclosing(base, rect);
  return base;
}

double PlacedLayer::overdraw(Rect area) const {
  double pixels = 0;
  for (const Rect rect : outline(area))
    pixels += static_cast<double>(intersection(rect, area).size().area());
  return pixels;
}

std::unique_ptr<PlacedLayer> place(const map::Map& map, const map::Layer& layer, Blits& blits) {
  std::unique_ptr<PlacedLayer> whole;
  if (const auto* tiles = std::get_if<map::TileLayer>(&layer.content)) {
    whole = place_tiles(map, layer, *tiles, blits);
  } else if (const auto* sprites = std::get_if<map::SpriteLayer>(&layer.content)) {
    whole = std::make_unique<PlacedSprites>(layer, *sprites, blits);
  } else {
    const auto& image = std::get<map::ImageLayer>(layer.content);
    whole = std::make_unique<PlacedImage>(map, layer, image, blits);
  }
  if (!layer.clip) return whole;
  return std::make_unique<ClippedLayer>(std::move(whole), *layer.clip, blits);
}

}  // namespace edkit::render

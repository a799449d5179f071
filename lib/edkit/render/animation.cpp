#include "edkit/render/animation.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "edkit/base/parallel.hpp"
#include "edkit/render/picture.hpp"
#include "edkit/render/png/encoder.hpp"

namespace edkit::render {
namespace {

/// Compares two pictures that share a lattice. Each pair of distinct cells is painted once.
class Comparison {
 public:
  Comparison(const Picture& before, const Picture& after, ColorCensus& colors)
      : lattice_(after.lattice()),
        before_(before.reader()),
        after_(after.reader()),
        colors_(&colors) {}

  /// In the lattice's pixels, from the corner of its area. New colours go into the census.
  Rect changed_area() {
    constexpr int most_pixels = 1 << 22;
    const Size cells = lattice_.size();
    const int step = std::max(1, most_pixels / lattice_.area().width / lattice_.cell().height);
    for (int top = 0; top < cells.height; top += step) {
      compare({0, top, cells.width, std::min(step, cells.height - top)});
    }
    return changed_.empty() ? Rect{} : changed_.moved(Point{} - lattice_.area().origin());
  }

 private:
  void compare(Rect cells) {
    const CellReader::Block old_cells = before_->read(cells);
    const CellReader::Block new_cells = after_->read(cells);
    const std::pair generations{old_cells.generation, new_cells.generation};
    if (std::exchange(generations_, generations) != generations) {
      pairs_ = {};
      differences_.clear();
    }
    for (int index = 0; const CellId new_id : new_cells.ids) {
      const CellId old_id = old_cells.ids[to_size(index)];
      const Point cell{index % cells.width, cells.y + (index / cells.width)};
      ++index;
      const Rect part = lattice_.visible_part(cell);
      const auto add = [&] {
        differences_.push_back(difference(old_id, new_id, part));
        return static_cast<std::uint32_t>(differences_.size() - 1);
      };
      const bool is_whole = part.size() == lattice_.cell();
      const std::uint32_t known = is_whole ? pairs_.find_or_add({old_id, new_id, 0}, add) : add();
      const Point corner = lattice_.pixels_of(Rect::at(cell, {1, 1})).origin();
      changed_ = enclosing(changed_, differences_[known].moved(corner));
    }
  }

  Rect difference(CellId old_id, CellId new_id, Rect part) {
    const std::span<const Rgba> old_pixels = before_->pixels(old_id);
    const std::span<const Rgba> new_pixels = after_->pixels(new_id);
    Rect found;
    for (int y = part.y; y < part.bottom(); ++y) {
      const std::size_t start = to_size((y * lattice_.cell().width) + part.x);
      const auto was = old_pixels.subspan(start, to_size(part.width));
      const auto now = new_pixels.subspan(start, to_size(part.width));
      if (std::memcmp(was.data(), now.data(), now.size_bytes()) == 0) continue;
      const auto first = std::ranges::mismatch(now, was).in1;
      const auto end = std::mismatch(now.rbegin(), now.rend(), was.rbegin()).first.base();
      found = enclosing(found, {part.x + static_cast<int>(first - now.begin()), y,
                                static_cast<int>(end - first), 1});
      colors_->add({first, end});
    }
    return found;
  }

  Lattice lattice_;
  std::unique_ptr<CellReader> before_;
  std::unique_ptr<CellReader> after_;
  ColorCensus* colors_;
  std::pair<std::size_t, std::size_t> generations_;
  IdTable pairs_;
  std::vector<Rect> differences_;
  Rect changed_;
};

/// A rectangle of the picture that is drawn anew.
struct Change {
  Timeline::Step step;
  Rect window;
};

/// The whole picture, and then the smallest rectangle for each step in which a pixel changes. The
/// colours of all the frames are added to `colors`.
std::vector<Change> find_changes(Strips& strips, const Framing& framing, const Timeline& timeline,
                                 unsigned threads, ColorCensus& colors) {
  const std::vector<Timeline::Step>& steps = timeline.steps;
  std::vector<Rect> windows(steps.size());
  windows[0] = framing.whole();
  // Each thread takes a run of steps, so that a frame serves two comparisons.
  const std::size_t runs = std::min<std::size_t>(std::max(threads, 1U), steps.size() - 1);
  std::vector<ColorCensus> new_colors(runs);
  strips.for_each(framing, framing.whole(), [&](const PlacedMap& moving, Rect part) {
    const auto first_map = still_of(moving, steps[0].time);
    const Picture first{*first_map, framing, part, threads};
    colors.merge(Encoder{first, {.threads = threads}}.count_colors());
    parallel_for(runs, threads, [&](std::size_t run) {
      const auto start_of = [&](std::size_t each) { return each * (steps.size() - 1) / runs; };
      std::unique_ptr<PlacedMap> old_map;
      std::unique_ptr<Picture> before;
      for (std::size_t step = start_of(run); step <= start_of(run + 1); ++step) {
        auto new_map = still_of(moving, steps[step].time);
        auto after = std::make_unique<Picture>(*new_map, first);
        if (before) {
          const auto [x, y, width, height] =
              Comparison{*before, *after, new_colors[run]}.changed_area();
          const Size zoom = first.zoom();
          const Rect found{x * zoom.width, y * zoom.height, width * zoom.width,
                           height * zoom.height};
          windows[step] = enclosing(windows[step], found.moved(part.origin()));
        }
        before = std::move(after);
        old_map = std::move(new_map);
      }
    });
  });
  for (const ColorCensus& each : new_colors) colors.merge(each);

  std::vector<Change> changes;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    if (windows[step].empty()) {
      changes.back().step.duration += steps[step].duration;
    } else {
      changes.push_back({steps[step], windows[step]});
    }
  }
  return changes;
}

}  // namespace

Timeline timeline_of(Strips& strips, const Options& options) {
  const Framing framing{strips.area(), strips.area().size()};
  Animations animations;
  strips.for_each(framing, framing.whole(), [&](const PlacedMap& map, Rect part) {
    for (std::size_t tile = 0; const Rect drawn : map.needed_parts(framing.source_of(part))) {
      if (!drawn.empty()) animations.add(map.map().tiles[tile].frames);
      ++tile;
    }
  });
  return animations.timeline(options, Location::in_file(strips.map().name));
}

std::unique_ptr<PlacedMap> still_of(const PlacedMap& moving, std::uint64_t time) {
  map::Map map = moving.map();
  stop_animations(map, time);
  return std::make_unique<PlacedMap>(std::move(map));
}

std::size_t write_animation(Strips& strips, const Framing& framing, const Timeline& timeline,
                            const Encoding& encoding, Output& output) {
  ColorCensus colors;
  const std::vector<Change> changes =
      find_changes(strips, framing, timeline, encoding.threads, colors);
  const PixelFormat format = smallest_format(colors, framing.size);
  PngWriter writer{framing.size, format, output};
  if (changes.size() > 1) writer.start_animation(changes.size(), timeline.loops);
  for (const Change& change : changes) {
    if (changes.size() > 1) writer.start_frame(change.window, change.step.duration);
    strips.for_each(framing, change.window, [&](const PlacedMap& moving, Rect part) {
      const auto still = still_of(moving, change.step.time);
      const Picture picture{*still, framing, part, encoding.threads};
      Encoder encoder{picture, encoding, part.bottom() == change.window.bottom()};
      encoder.encode(format, [&](const Band& band) { writer.write(band); });
    });
  }
  writer.finish();
  return changes.size();
}

}  // namespace edkit::render

#include "edkit/render/animation.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "edkit/base/parallel.hpp"
#include "edkit/render/png/encoder.hpp"

namespace edkit::render {
namespace {

/// Around the pixels in `part` of a cell that differ. Their new colours go into the census.
Rect difference(std::span<const Rgba> old_pixels, std::span<const Rgba> new_pixels, int width,
                Rect part, ColorCensus& colors) {
  Rect found;
  for (int y = part.y; y < part.bottom(); ++y) {
    const std::size_t start = to_size((y * width) + part.x);
    const auto was = old_pixels.subspan(start, to_size(part.width));
    const auto now = new_pixels.subspan(start, to_size(part.width));
    if (std::memcmp(was.data(), now.data(), now.size_bytes()) == 0) continue;
    const auto first = std::ranges::mismatch(now, was).in1;
    const auto end = std::mismatch(now.rbegin(), now.rend(), was.rbegin()).first.base();
    found = enclosing(found, {part.x + static_cast<int>(first - now.begin()), y,
                              static_cast<int>(end - first), 1});
    colors.add({first, end});
  }
  return found;
}

/// Compares two pictures that share a lattice, and paints each pair of distinct cells once. The
/// result is in the lattice's pixels, from the corner of its area.
Rect changed_area(const Picture& before, const Picture& after, ColorCensus& colors) {
  constexpr int most_pixels = 1 << 22;
  const Lattice& lattice = after.lattice();
  const auto [columns, rows] = lattice.size();
  const int step = std::max(1, most_pixels / lattice.area().width / lattice.cell().height);
  const auto old_reader = before.reader();
  const auto new_reader = after.reader();
  std::pair<std::size_t, std::size_t> last_generations;
  IdTable pairs;
  std::vector<Rect> differences;
  Rect changed;
  for (int top = 0; top < rows; top += step) {
    const Rect cells{0, top, columns, std::min(step, rows - top)};
    const CellReader::Block old_cells = old_reader->read(cells);
    const CellReader::Block new_cells = new_reader->read(cells);
    const std::pair generations{old_cells.generation, new_cells.generation};
    if (std::exchange(last_generations, generations) != generations) {
      pairs = {};
      differences.clear();
    }
    for (int index = 0; const CellId new_id : new_cells.ids) {
      const CellId old_id = old_cells.ids[to_size(index)];
      const Point cell{index % columns, top + (index / columns)};
      ++index;
      const Rect part = lattice.visible_part(cell);
      const auto add = [&] {
        differences.push_back(difference(old_reader->pixels(old_id), new_reader->pixels(new_id),
                                         lattice.cell().width, part, colors));
        return static_cast<std::uint32_t>(differences.size() - 1);
      };
      const bool is_whole = part.size() == lattice.cell();
      const std::uint32_t known = is_whole ? pairs.find_or_add({old_id, new_id, 0}, add) : add();
      changed = enclosing(changed, differences[known].moved(lattice.box_of(cell).origin()));
    }
  }
  return changed.empty() ? Rect{} : changed.moved(Point{} - lattice.area().origin());
}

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
          const auto [x, y, width, height] = changed_area(*before, *after, new_colors[run]);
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

std::size_t write_animation(Strips& strips, const Framing& framing, const Timeline& timeline,
                            const Encoding& encoding, Output& output) {
  ColorCensus colors;
  const std::vector<Change> changes =
      find_changes(strips, framing, timeline, encoding.threads, colors);
  const PixelFormat format = colors.format_for(framing.size);
  image::PngWriter writer{framing.size, format.pixel_size(), format.palette(), output};
  if (changes.size() > 1) writer.start_animation(changes.size(), timeline.loops);
  for (const Change& change : changes) {
    if (changes.size() > 1) writer.start_frame(change.window, change.step.duration);
    strips.for_each(framing, change.window, [&](const PlacedMap& moving, Rect part) {
      const auto still = still_of(moving, change.step.time);
      const Picture picture{*still, framing, part, encoding.threads};
      Encoder{picture, encoding, part.bottom() == change.window.bottom()}.encode(format, writer);
    });
  }
  writer.finish();
  return changes.size();
}

}  // namespace edkit::render

#include "edkit/render/animation.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "edkit/base/parallel.hpp"
#include "edkit/render/png/encoder.hpp"

namespace edkit::render {
namespace {

/// How a frame differs from the frame before, in one cell or in the whole picture.
struct Change {
  /// Around the pixels that differ.
  Rect window;
  /// The sum of the windows of the cells.
  std::uint64_t pixels = 0;
  /// Whether all the new pixels are opaque, and so can be blended over the old pixels.
  bool covers = true;

  void add(const Change& other, Point shift, Size zoom = {1, 1}) {
    if (other.window.empty()) return;
    const auto [x, y, width, height] = other.window.moved(shift);
    window = enclosing(window,
                       {x * zoom.width, y * zoom.height, width * zoom.width, height * zoom.height});
    pixels += other.pixels * zoom.area();
    covers = covers && other.covers;
  }
};

/// Reads the pixels in which a picture differs from the picture before, and leaves the other pixels
/// clear. Each distinct pair of cells is compared once.
class ChangeReader final : public CellReader {
 public:
  /// The two pictures share a lattice. The new colours go into `colors`, unless that is null.
  ChangeReader(const Picture& before, const Picture& after, ColorCensus* colors = nullptr)
      : lattice_(after.lattice),
        before_(before.reader()),
        after_(after.reader()),
        colors_(colors) {}

  Block read(Rect cells) override {
    const Block old_cells = before_->read(cells);
    const Block new_cells = after_->read(cells);
    const std::size_t generation = old_cells.generation + new_cells.generation;
    if (std::exchange(generation_, generation) != generation) {
      pair_ids_ = {};
      pairs_.resize(1);
    }
    ids_.resize(new_cells.ids.size());
    for (int index = 0; CellId & id : ids_) {
      const Pair pair{old_cells.ids[to_size(index)], new_cells.ids[to_size(index)]};
      const Rect part =
          lattice_.visible_part(cells.origin() + Point{index % cells.width, index / cells.width});
      const auto add = [&] { return compare(pair, part); };
      id = part.size() == lattice_.cell() ? pair_ids_.find_or_add({pair.before, pair.after}, add)
                                          : add();
      ++index;
    }
    return {ids_, pairs_.size(), generation_};
  }

  std::span<const Rgba> pixels(CellId cell) override {
    pixels_.assign(lattice_.cell().area(), {});
    if (cell == unchanged) return pixels_;
    const auto was = before_->pixels(pairs_[cell].before);
    const auto now = after_->pixels(pairs_[cell].after);
    std::ranges::transform(now, was, pixels_.begin(),
                           [](Rgba own, Rgba old) { return own == old ? Rgba{} : own; });
    return pixels_;
  }

  /// The window starts from the cell's corner.
  const Change& change_in(CellId cell) const { return pairs_[cell].change; }

 private:
  static constexpr CellId unchanged = 0;

  struct Pair {
    CellId before = 0;
    CellId after = 0;
    Change change;
  };

  CellId compare(Pair pair, Rect part) {
    const auto old_pixels = before_->pixels(pair.before);
    const auto new_pixels = after_->pixels(pair.after);
    auto& [window, pixels, covers] = pair.change;
    for (int y = part.y; y < part.bottom(); ++y) {
      const std::size_t start = to_size((y * lattice_.cell().width) + part.x);
      const auto was = old_pixels.subspan(start, to_size(part.width));
      const auto now = new_pixels.subspan(start, to_size(part.width));
      if (std::memcmp(was.data(), now.data(), now.size_bytes()) == 0) continue;
      const auto first = std::ranges::mismatch(now, was).in1;
      const auto end = std::mismatch(now.rbegin(), now.rend(), was.rbegin()).first.base();
      window = enclosing(window, {part.x + static_cast<int>(first - now.begin()), y,
                                  static_cast<int>(end - first), 1});
      covers = covers && std::ranges::equal(now, was, [](Rgba own, Rgba old) {
                 return own.a == 255 || own == old;
               });
      if (colors_ != nullptr) colors_->add({first, end});
    }
    if (window.empty()) return unchanged;
    pixels = window.size().area();
    pairs_.push_back(pair);
    return static_cast<CellId>(pairs_.size() - 1);
  }

  Lattice lattice_;
  std::unique_ptr<CellReader> before_;
  std::unique_ptr<CellReader> after_;
  ColorCensus* colors_;
  std::size_t generation_ = 0;
  IdTable pair_ids_;
  std::vector<Pair> pairs_{1};
  std::vector<CellId> ids_;
  std::vector<Rgba> pixels_;
};

/// The two pictures share a lattice. The new colours go into the census.
Change change_between(const Picture& before, const Picture& after, ColorCensus& colors) {
  constexpr int most_pixels = 1 << 22;
  const Lattice& lattice = after.lattice;
  const auto [columns, rows] = lattice.size();
  const int step = std::max(1, most_pixels / lattice.area().width / lattice.cell().height);
  ChangeReader reader{before, after, &colors};
  Change whole;
  for (int top = 0; top < rows; top += step) {
    const Rect cells{0, top, columns, std::min(step, rows - top)};
    for (int index = 0; const CellId id : reader.read(cells).ids) {
      const Rect box = lattice.box_of({index % columns, top + (index / columns)});
      whole.add(reader.change_in(id), box.origin() - lattice.area().origin(), after.zoom);
      ++index;
    }
  }
  return whole;
}

struct Frame {
  std::uint64_t time = 0;
  Change change;
  /// Whether the frame's unchanged pixels are clear. Otherwise the frame replaces its window.
  bool blends = false;

  std::uint64_t stored_pixels() const {
    return blends ? change.pixels : change.window.size().area();
  }
};

/// The whole picture, and then a frame for each step in which a pixel changes. The colours of all
/// the frames are added to `colors`.
std::vector<Frame> find_frames(Strips& strips, const Framing& framing, const Timeline& timeline,
                               unsigned threads, ColorCensus& colors) {
  std::vector<Frame> frames;
  frames.reserve(timeline.times.size());
  for (const std::uint64_t time : timeline.times) frames.push_back({time});
  frames[0].change = {.window = framing.whole(), .covers = false};
  // Each thread takes a run of steps, so that a frame serves two comparisons.
  const std::size_t runs = std::min<std::size_t>(std::max(threads, 1U), frames.size() - 1);
  std::vector<ColorCensus> new_colors(runs);
  strips.for_each(framing, framing.whole(), [&](const SharedMap& moving, Rect part) {
    const Picture first = picture_of(still_of(*moving, frames[0].time), framing, part, threads);
    colors.merge(Encoder{first, {.threads = threads}}.count_colors());
    const auto picture_at = [&](std::size_t step) {
      return picture_of(still_of(*moving, frames[step].time), framing, part, 1, &first.lattice);
    };
    parallel_for(runs, threads, [&](std::size_t run) {
      const auto start_of = [&](std::size_t each) { return each * (frames.size() - 1) / runs; };
      Picture after = picture_at(start_of(run));
      for (std::size_t step = start_of(run) + 1; step <= start_of(run + 1); ++step) {
        const Picture before = std::exchange(after, picture_at(step));
        frames[step].change.add(change_between(before, after, new_colors[run]), part.origin());
      }
    });
  });
  for (const ColorCensus& each : new_colors) colors.merge(each);
  std::erase_if(frames, [](const Frame& frame) { return frame.change.window.empty(); });
  return frames;
}

std::uint64_t stored_pixels(std::span<const Frame> frames) {
  std::uint64_t sum = 0;
  for (const Frame& frame : frames) sum += frame.stored_pixels();
  return sum;
}

/// Lets the frames blend if that stores fewer bytes than the `plain` format does. The file is then
/// in RGBA, since Pillow blends the clear entry of a palette as an opaque colour.
PixelFormat choose_blending(std::vector<Frame>& frames, PixelFormat plain) {
  std::vector<Frame> blended = frames;
  for (Frame& frame : blended)
    frame.blends = frame.change.covers && frame.change.pixels < frame.stored_pixels();
  if (sizeof(Rgba) * stored_pixels(blended) >= plain.pixel_size * stored_pixels(frames))
    return plain;
  frames = std::move(blended);
  return PixelFormat::direct(false);
}

}  // namespace

std::size_t write_animation(Strips& strips, const Framing& framing, const Timeline& timeline,
                            const Encoding& encoding, Output& output) {
  ColorCensus colors;
  std::vector<Frame> frames = find_frames(strips, framing, timeline, encoding.threads, colors);
  const PixelFormat format = choose_blending(frames, colors.format_for(framing.size));
  image::PngWriter writer{framing.size, image::PngFormat::of(format.pixel_size), format.palette,
                          output};
  const auto write_frame = [&](std::size_t index) {
    const Frame& frame = frames[index];
    const Rect window = frame.change.window;
    const std::uint64_t end = index + 1 < frames.size() ? frames[index + 1].time : timeline.end;
    if (frames.size() > 1) writer.start_frame(window, end - frame.time, frame.blends);
    strips.for_each(framing, window, [&](const SharedMap& moving, Rect part) {
      const auto still = [&](std::size_t at) { return still_of(*moving, frames[at].time); };
      Picture picture =
          picture_of(still(frame.blends ? index - 1 : index), framing, part, encoding.threads);
      if (frame.blends) {
        const Picture after = picture_of(still(index), framing, part, 1, &picture.lattice);
        picture.reader = [before = picture, after] {
          return std::make_unique<ChangeReader>(before, after);
        };
      }
      Encoder{picture, encoding, part.bottom() == window.bottom()}.encode(format, writer);
    });
  };

  if (frames.size() > 1) writer.start_animation(frames.size(), timeline.loops);
  write_frame(0);
  // The first few changes tell how well the other changes will compress.
  const std::uint64_t first_size = writer.size();
  const auto changes = std::span{frames}.subspan(1);
  const std::size_t sample = std::min(changes.size(), 2 + (changes.size() / 32));
  for (std::size_t index = 1; index < frames.size(); ++index) {
    write_frame(index);
    if (index != sample || !encoding.on_estimate) continue;
    const double share = static_cast<double>(stored_pixels(changes.first(sample))) /
                         static_cast<double>(stored_pixels(changes));
    encoding.on_estimate(first_size + static_cast<std::uint64_t>(
                                          static_cast<double>(writer.size() - first_size) / share));
  }
  writer.finish();
  return frames.size();
}

}  // namespace edkit::render

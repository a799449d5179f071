#include "edkit/render/png/encoder.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "edkit/base/parallel.hpp"

namespace edkit::render {
namespace {

/// Cuts the picture into bands: whole rows of cells, unless a row is too large. A band's header and
/// its empty window cost little at this size.
std::vector<RowRange> cut_into_bands(const Picture& picture) {
  constexpr int usual_pixels = 1 << 20;
  constexpr int most_pixels = 1 << 22;
  const Size size = picture.size();
  const int cell_height = picture.lattice().cell().height * picture.zoom().height;
  const int height = std::min(std::max(1, usual_pixels / size.width / cell_height) * cell_height,
                              most_pixels / size.width);
  const int cut = picture.lattice().visible_part({}).y * picture.zoom().height % height;
  std::vector<RowRange> bands;
  for (int top = -cut; top < size.height; top += height) {
    bands.push_back({std::max(top, 0), std::min(top + height, size.height)});
  }
  return bands;
}

/// Drawn pixels repeat and do best with no filter, while shading and enlarged pixels do best with
/// Paeth's. A large map may repeat so many cells that a search between them gains nothing.
std::vector<Strategy> strategies_for(const Picture& picture, const PixelFormat& format) {
  constexpr std::size_t large = std::size_t{2048} * 2048;
  const bool is_large = picture.size().area() > large;
  if (!format.is_indexed()) {
    if (picture.zoom() != Size{1, 1}) return {{Filter::paeth, format.pixel_size()}};
    std::vector<Strategy> all{{Filter::none, format.pixel_size()},
                              {Filter::paeth, format.pixel_size()}};
    if (is_large) all.push_back({Filter::up, 0});
    return all;
  }
  if (!is_large) return {{Filter::none, 1}};
  return {{Filter::none, 4}, {Filter::up, 0}};
}

struct Sample {
  RowRange rows;
  /// The first rows, which only fill the window.
  int skipped;
};

/// Samples from the top to the bottom. The first third of the samples is about one row in fifty,
/// and is spread as evenly as the whole.
std::vector<Sample> samples_of(const Picture& picture, const PixelFormat& format) {
  constexpr int warm_bytes = 16384;
  const auto [width, height] = picture.size();
  const int zoom = picture.zoom().height;
  const int row_size = width * static_cast<int>(format.pixel_size());
  const int warm = std::clamp(image::ceil_div(warm_bytes / zoom, row_size), 2, 6);
  const int rows = (warm + (warm / 2)) * zoom;
  const int count = 3 * std::clamp(height / rows / 50, 2, 12);
  std::vector<Sample> samples;
  for (const int first : {1, 0, 2}) {
    for (int index = first; index < count; index += 3) {
      const int middle = ((2 * index) + 1) * height / (2 * count);
      const int top = std::max(0, middle - (rows / 2)) / zoom * zoom;
      const int bottom = std::min(top + rows, height);
      samples.push_back({{top, bottom}, std::min(warm * zoom, (bottom - top) * 2 / 3)});
    }
  }
  return samples;
}

/// Counts the colours of each distinct cell once.
class CellCensus {
 public:
  void add(const Lattice& lattice, Rect cells, CellReader& reader) {
    const CellReader::Block block = reader.read(cells);
    if (std::exchange(generation_, block.generation) != block.generation) is_counted_.clear();
    is_counted_.resize(block.id_count);
    const CellId* id = block.ids.data();
    for (int y = cells.y; y < cells.bottom(); ++y) {
      for (int x = 0; x < cells.width; ++x, ++id) {
        if (is_counted_[*id] != 0 || (!colors_.fits_palette() && reader.is_opaque(*id))) continue;
        add_cell(lattice, {x, y}, *id, reader);
        if (colors_.is_settled()) return;
      }
    }
  }

  const ColorCensus& colors() const { return colors_; }

 private:
  void add_cell(const Lattice& lattice, Point cell, CellId id, CellReader& reader) {
    const std::span<const Rgba> pixels = reader.pixels(id);
    const Rect part = lattice.visible_part(cell);
    if (part.size() == lattice.cell()) {
      colors_.add(pixels);
      is_counted_[id] = 1;
      return;
    }
    for (int y = part.y; y < part.bottom(); ++y) {
      colors_.add(
          pixels.subspan(to_size((y * lattice.cell().width) + part.x), to_size(part.width)));
    }
  }

  ColorCensus colors_;
  Bytes is_counted_;
  std::size_t generation_ = 0;
};

}  // namespace

Encoder::Encoder(const Picture& picture, const Encoding& encoding, bool ends_image)
    : picture_(&picture),
      small_(encoding.small),
      ends_image_(ends_image),
      bands_(cut_into_bands(picture)),
      threads_(std::clamp(encoding.threads, 1U, static_cast<unsigned>(bands_.size()))),
      workers_(threads_) {}

CellReader& Encoder::reader_of(unsigned thread) {
  auto& reader = workers_[thread].reader;
  if (!reader) reader = picture_->reader();
  return *reader;
}

BandEncoder& Encoder::encoder_of(unsigned thread, const PixelFormat& format) {
  auto& encoder = workers_[thread].encoder;
  if (!encoder) encoder.emplace(*picture_, reader_of(thread), format, ends_image_);
  return *encoder;
}

ColorCensus Encoder::count_colors() {
  const Lattice& lattice = picture_->lattice();
  const Size cells = lattice.size();
  const int step = image::ceil_div(cells.height, static_cast<int>(bands_.size()));
  std::vector<CellCensus> parts(threads_);
  std::atomic<bool> is_settled = false;
  parallel_for(to_size(image::ceil_div(cells.height, step)), threads_,
               [&](std::size_t index, unsigned thread) {
                 if (is_settled) return;
                 const int top = static_cast<int>(index) * step;
                 parts[thread].add(lattice,
                                   {0, top, cells.width, std::min(step, cells.height - top)},
                                   reader_of(thread));
                 if (parts[thread].colors().is_settled()) is_settled = true;
               });
  ColorCensus whole;
  for (const CellCensus& part : parts) whole.merge(part.colors());
  return whole;
}

Strategy Encoder::choose_strategy(const PixelFormat& format) {
  const std::vector<Strategy> strategies = strategies_for(*picture_, format);
  if (strategies.size() == 1) return strategies.front();
  std::vector<double> totals(strategies.size());
  const auto add = [&](std::span<const Sample> samples) {
    std::vector<std::vector<double>> bits(samples.size());
    parallel_for(samples.size(), threads_, [&](std::size_t index, unsigned thread) {
      const auto [rows, skipped] = samples[index];
      for (const Strategy strategy : strategies) {
        // Skipping the search is so much faster that a slightly larger file is worth it.
        const double weight = strategy.search_step == 0 ? 0.97 : 1;
        bits[index].push_back(weight *
                              encoder_of(thread, format).estimate(rows, skipped, strategy));
      }
    });
    for (const auto& each : bits) std::ranges::transform(totals, each, totals.begin(), std::plus{});
  };
  const std::vector<Sample> samples = samples_of(*picture_, format);
  add(std::span{samples}.first(samples.size() / 3));
  // A close race between the best two strategies needs the other samples, unless those are much of
  // the picture.
  constexpr double close = 1.1;
  if (std::max(totals[0], totals[1]) < close * std::min(totals[0], totals[1]) &&
      bands_.size() > 1) {
    add(std::span{samples}.subspan(samples.size() / 3));
  }
  return strategies[static_cast<std::size_t>(std::ranges::min_element(totals) - totals.begin())];
}

void Encoder::encode(const PixelFormat& format, image::PngWriter& writer) {
  struct Slot {
    Buffer<std::uint8_t> storage;
    image::Band band;
  };
  for (Worker& worker : workers_) worker.encoder.reset();
  const Strategy strategy = choose_strategy(format);
  std::vector<Slot> slots((2 * threads_) - 1);
  parallel_in_order(
      bands_.size(), threads_, slots.size(),
      [&](std::size_t index, unsigned thread) {
        BandEncoder& encoder = encoder_of(thread, format);
        Slot& slot = slots[index % slots.size()];
        slot.band = small_ ? encoder.encode_small(bands_[index], strategy, slot.storage)
                           : encoder.encode(bands_[index], strategy, slot.storage);
      },
      [&](std::size_t index) { writer.write(slots[index % slots.size()].band); });
}

}  // namespace edkit::render

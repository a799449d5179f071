#include "edkit/render/paint/atlas.hpp"

#include <libdeflate.h>

#include <cstring>
#include <utility>

namespace edkit::render {

Atlas::Atlas(Size usual_size) : slots_(256) {
  add(usual_size, std::vector<Rgba>(usual_size.area()));
}

CellId Atlas::add(Size size, std::vector<Rgba> pixels) {
  const std::size_t bytes = std::span{pixels}.size_bytes();
  const std::uint32_t crc = libdeflate_crc32(0, pixels.data(), bytes);
  for (auto [alike, end] = plain_cells_.equal_range(crc); alike != end; ++alike) {
    const Entry& entry = entries_[alike->second];
    if (entry.size == size && std::memcmp(entry.pixels, pixels.data(), bytes) == 0) {
      return alike->second;
    }
  }
  const auto id = static_cast<CellId>(entries_.size());
  const image::Coverage coverage = image::coverage_of(pixels);
  entries_.push_back(
      {.pixels = pixels.data(),
       .size = size,
       .top = id,
       .below = clear,

       .opaque = !coverage.clear && !coverage.translucent,
       .flat = std::memcmp(pixels.data(), pixels.data() + 1, bytes - sizeof(Rgba)) == 0,
       .hard_edged = !coverage.translucent});
  bottoms_.push_back(id);
  pixel_count_ += pixels.size();
  plain_pixels_.push_back(std::move(pixels));
  plain_cells_.emplace(crc, id);
  return id;
}

CellId Atlas::add_stack(CellId below, CellId top) {
  const auto id = static_cast<CellId>(entries_.size());
  Entry entry = entries_[below];
  entry.pixels = entries_[top].pixels;
  entry.top = top;
  entry.below = below;
  entry.flat = entry.flat && entries_[top].flat;
  entry.hard_edged = entry.hard_edged && entries_[top].hard_edged;
  entries_.push_back(entry);
  bottoms_.push_back(bottom(below));

  const std::size_t stacks = entries_.size() - plain_pixels_.size();
  if (2 * stacks > slots_.size()) {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
      if (slot.stack != clear) slots_[slot_of(slot.below, slot.top)] = slot;
    }
  }
  slots_[slot_of(below, top)] = {below, top, id};
  return id;
}

std::size_t Atlas::weight() const {
  constexpr std::size_t bookkeeping_per_plain_cell = 96;
  return (pixel_count_ * sizeof(Rgba)) + (plain_pixels_.size() * bookkeeping_per_plain_cell) +
         (entries_.size() * (sizeof(Entry) + sizeof(CellId))) + (slots_.size() * sizeof(Slot));
}

void Atlas::composite(CellId cell, std::span<Rgba> into) const {
  const Entry& entry = entries_[cell];
  const std::span<const Rgba> top{entry.pixels, into.size()};
  if (entry.below == clear) {
    std::memcpy(into.data(), top.data(), top.size_bytes());
  } else {
    composite(entry.below, into);
    image::blend_row(top, into);
  }
}

std::span<const Rgba> Atlas::pixels(CellId cell, std::vector<Rgba>& storage) const {
  const Entry& entry = entries_[cell];
  if (entry.below == clear) return {entry.pixels, entry.size.area()};
  storage.resize(entry.size.area());
  composite(cell, storage);
  return storage;
}

PixelFormat Atlas::format_for(std::span<const CellId> cells) const {
  ColorCensus census;
  std::vector<Rgba> storage;
  std::vector<bool> counted(count());
  for (const CellId cell : cells) {
    const Entry& entry = entries_[cell];
    if (census.is_settled() || (entry.opaque && !census.fits_palette())) continue;
    if (!entry.hard_edged || (!entry.opaque && !census.has_clear())) {
      census.add(pixels(cell, storage));
      continue;
    }
    // Stacks are many and their parts are few. At worst this counts a colour that is hidden.
    for (CellId rest = cell; rest != clear; rest = entries_[rest].below) {
      const CellId part = entries_[rest].top;
      if (!counted[part]) census.add_visible(pixels(part, storage));
      counted[part] = true;
    }
  }
  return census.format();
}

}  // namespace edkit::render

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "edkit/image/image.hpp"
#include "edkit/render/paint/canvas.hpp"
#include "edkit/render/png/pixel_format.hpp"

namespace edkit::render {

/// Cells with one number have the same size and pixels.
using CellId = std::uint32_t;

/// Numbers the distinct cells of a picture. A cell is plain, and has its pixels here, or it is a
/// stack: a plain cell over another cell, which is composited only when it is asked for.
class Atlas {
 public:
  /// The cell of the usual size with nothing in it.
  static constexpr CellId clear = 0;

  explicit Atlas(Size usual_size);

  CellId add(Size size, std::vector<Rgba> pixels);
  /// Both are of the usual size, and `top` is plain.
  CellId stack(CellId below, CellId top) {
    const CellId known = find_stack(below, top);
    return known != clear || top == clear ? known : add_stack(below, top);
  }
  /// What `stack` returned for these before.
  CellId find_stack(CellId below, CellId top) const {
    if (top == clear) return below;
    if (below == clear || entries_[top].opaque) return top;
    return slots_[slot_of(below, top)].stack;
  }

  std::size_t count() const { return entries_.size(); }
  /// About how many bytes all this takes.
  std::size_t weight() const;
  Size size(CellId cell) const { return entries_[cell].size; }
  /// Known to be of one colour.
  bool is_flat(CellId cell) const { return entries_[cell].flat; }
  /// The plain cell at the bottom of a stack. A plain cell is its own.
  CellId bottom(CellId cell) const { return bottoms_[cell]; }
  /// A cell's pixels, in the atlas or else in `storage`.
  std::span<const Rgba> pixels(CellId cell, std::vector<Rgba>& storage) const;

  /// The smallest format, or nearly, for a picture made of `cells`.
  PixelFormat format_for(std::span<const CellId> cells) const;

 private:
  struct Entry {
    /// Of the top cell, in a stack.
    const Rgba* pixels;
    Size size;
    CellId top;
    CellId below;
    /// Known to be, without compositing.
    bool opaque;
    bool flat;
    /// Every pixel of every part is either clear or opaque, so blending makes no new colour.
    bool hard_edged;
  };

  struct Slot {
    CellId below = clear;
    CellId top = clear;
    CellId stack = clear;
  };

  /// Where the pair is, or the free slot where it would go.
  std::size_t slot_of(CellId below, CellId top) const {
    const std::size_t last = slots_.size() - 1;
    std::size_t slot = ((((std::uint64_t{below} << 20) + top) * 0x9E3779B97F4A7C15) >> 40) & last;
    while (slots_[slot].stack != clear &&
           (slots_[slot].below != below || slots_[slot].top != top)) {
      slot = (slot + 1) & last;
    }
    return slot;
  }
  CellId add_stack(CellId below, CellId top);
  void composite(CellId cell, std::span<Rgba> into) const;

  std::vector<Entry> entries_;
  /// Apart from the entries, so that the parser finds it in the cache.
  std::vector<CellId> bottoms_;
  std::vector<std::vector<Rgba>> plain_pixels_;
  std::size_t pixel_count_ = 0;
  /// By the CRC of their pixels.
  std::unordered_multimap<std::uint32_t, CellId> plain_cells_;
  /// The stacks, by open addressing, since nearly every cell of a map looks one up.
  std::vector<Slot> slots_;
};

}  // namespace edkit::render

#include "edkit/render/png/codebook.hpp"

#include <algorithm>
#include <atomic>

#include "edkit/base/parallel.hpp"
#include "edkit/base/vectorized.hpp"

namespace edkit::render {
namespace {

/// For each byte of a cell, its distance in the stream from the first, modulo the prime.
class Positions {
 public:
  explicit Positions(std::size_t scanline_size) : scanline_size_(scanline_size) {}

  std::span<const std::uint16_t> of(const Strips& strips) {
    if (strips.width != width_ || strips.all().size() != positions_.size()) {
      width_ = strips.width;
      positions_.clear();
      for (std::size_t y = 0; y < strips.height; ++y) {
        for (std::size_t x = 0; x < strips.width; ++x) {
          positions_.push_back(
              static_cast<std::uint16_t>(((y * scanline_size_) + x) % adler_prime));
        }
      }
    }
    return positions_;
  }

 private:
  std::size_t scanline_size_;
  std::size_t width_ = 0;
  std::vector<std::uint16_t> positions_;
};

EDKIT_VECTORIZED CellSums sum_up(ByteView bytes, std::span<const std::uint16_t> positions) {
  constexpr std::size_t longest_safe_run = 256;  // of products in 32 bits
  std::uint32_t plain = 0;
  std::uint64_t weighted = 0;
  for (std::size_t start = 0; start < bytes.size(); start += longest_safe_run) {
    std::uint32_t run = 0;
    for (std::size_t i = start; i < std::min(start + longest_safe_run, bytes.size()); ++i) {
      plain += bytes[i];
      run += std::uint32_t{bytes[i]} * positions[i];
    }
    weighted += run;
  }
  return {static_cast<std::uint16_t>(plain % adler_prime),
          static_cast<std::uint16_t>(weighted % adler_prime)};
}

/// Returns the end of the bits.
EDKIT_VECTORIZED std::uint8_t* code_strips(const Strips& strips, const Strips* ground,
                                           std::size_t pixel_size, const ScanlineCodes& codes,
                                           CodedStrip* coded, std::uint8_t* bits) {
  for (std::size_t y = 0; y < strips.height; ++y) {
    const Margins margins = ground != nullptr ? find_margins(strips[y], (*ground)[y]) : Margins{};
    SymbolWriter writer{&codes.of(y), BitWriter{bits}};
    spell(margins.between(strips[y]), pixel_size, writer);
    coded[y] = {margins, static_cast<std::uint16_t>(writer.bits.bits_since(bits))};
    bits += coded[y].byte_count();
  }
  return bits;
}

}  // namespace

Grounds::Grounds(const Mosaic& mosaic, const PixelFormat& format)
    : atlas_(&mosaic.atlas()), numbers_(atlas_->count()) {
  std::vector<bool> is_covered(atlas_->count());
  for (const CellId cell : mosaic.shown()) {
    if (atlas_->bottom(cell) != cell) is_covered[atlas_->bottom(cell)] = true;
  }
  constexpr std::size_t most_bytes = std::size_t{8} << 20;
  const std::size_t most_grounds = most_bytes / (mosaic.cell_size().area() * format.pixel_size());
  StripCutter cutter{mosaic, format};
  for (const CellId cell : mosaic.shown()) {
    if (!is_covered[cell]) continue;
    if (strips_.size() == most_grounds) break;
    strips_.push_back(cutter.cut(cell, storage_.emplace_back()));
    numbers_[cell] = static_cast<std::uint32_t>(strips_.size());
  }
}

std::optional<Codebook> Codebook::make(const Source& source, std::size_t budget, unsigned threads) {
  constexpr std::size_t pixels_per_page = 1 << 17;
  const std::span<const CellId> shown = source.mosaic->shown();
  const std::size_t page_size =
      std::max<std::size_t>(1, pixels_per_page / source.mosaic->cell_size().area());

  Codebook book;
  book.cells_.resize(source.mosaic->atlas().count());
  book.sums_.resize(book.cells_.size());
  book.pages_.resize(image::ceil_div(shown.size(), page_size));
  std::atomic<std::size_t> used = book.cells_.size() * (sizeof(CodedCell) + sizeof(CellSums));
  parallel_for(book.pages_.size(), threads, [&](std::size_t page) {
    if (used > budget) return;
    const std::span<const CellId> rest = shown.subspan(page * page_size);
    used += book.fill(book.pages_[page], rest.first(std::min(page_size, rest.size())), source);
  });
  if (used > budget) return std::nullopt;
  return book;
}

std::size_t Codebook::fill(Page& page, std::span<const CellId> cells, const Source& source) {
  const Mosaic& mosaic = *source.mosaic;
  const std::size_t pixel_size = source.format->pixel_size();
  page.strips.resize(cells.size() * to_size(mosaic.cell_size().height));
  const BitBuffer draft{coded_size_bound(cells.size() * mosaic.cell_size().area() * pixel_size)};

  StripCutter cutter{mosaic, *source.format};
  Positions positions{1 + (to_size(mosaic.left(mosaic.columns())) * pixel_size)};
  Bytes storage;
  CodedStrip* coded = page.strips.data();
  std::uint8_t* bits = draft.data();
  for (const CellId id : cells) {
    const Strips strips = cutter.cut(id, storage);
    const Strips* ground = source.grounds->under(id);
    cells_[id] = {coded, bits, ground};
    sums_[id] = sum_up(strips.all(), positions.of(strips));
    bits = code_strips(strips, ground, pixel_size, *source.codes, coded, bits);
    coded += strips.height;
  }

  // The draft has room for the worst case, which is many times the usual.
  const auto size = static_cast<std::size_t>(bits - draft.data());
  page.bits.reserve(size);
  std::copy(draft.data(), bits, page.bits.data());
  for (const CellId id : cells)
    cells_[id].bits = page.bits.data() + (cells_[id].bits - draft.data());
  return std::span{page.strips}.size_bytes() + size;
}

}  // namespace edkit::render

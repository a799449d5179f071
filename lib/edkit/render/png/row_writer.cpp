#include "edkit/render/png/row_writer.hpp"

#include "edkit/base/vectorized.hpp"
#include "edkit/render/png/filter.hpp"

namespace edkit::render {
namespace {

constexpr std::size_t cache_line = 64;

/// Some scanlines of a row that have one code.
struct Scanlines {
  /// Of the whole row.
  BitWriter* lines;
  std::size_t first;
  std::size_t end;
  const DeflateCode* code;
  /// The matches since the last spelled cell, which every scanline gets before the next.
  const std::uint8_t* matches;
  std::size_t match_bits;
};

/// Writes a cell's strips, each between whatever its margins need.
template <class WriteLeft, class WriteRight>
void write_cell(Scanlines to, CodedCell cell, WriteLeft write_left, WriteRight write_right) {
  const std::uint8_t* bits = cell.bits;
  for (std::size_t y = 0; y < to.first; ++y) bits += cell.strips[y].byte_count();
  for (std::size_t y = to.first; y < to.end; ++y) {
    const CodedStrip strip = cell.strips[y];
    BitWriter line = to.lines[y];
    if (to.match_bits > 0) line.append(to.matches, to.match_bits);
    write_left(line, y, strip.margins.left);
    line.append(bits, strip.bit_count);
    write_right(line, y, strip.margins.right);
    to.lines[y] = line;
    bits += strip.byte_count();
  }
}

void write_plain(Scanlines to, CodedCell cell) {
  const auto nothing = [](BitWriter& /*line*/, std::size_t /*y*/, std::size_t /*size*/) {};
  write_cell(to, cell, nothing, nothing);
}

void write_with_matched_margins(Scanlines to, CodedCell cell, std::size_t distance) {
  const Bits back = to.code->distance(distance);
  const auto match = [&](BitWriter& line, std::size_t /*y*/, std::size_t size) {
    // Whether there is a margin is too hard to predict for a branch.
    const unsigned mask = size > 0 ? UINT32_MAX : 0;
    line.put(to.code->length(size).then({back.value & mask, back.count & mask}));
  };
  write_cell(to, cell, match, match);
}

void write_with_spelled_margins(Scanlines to, CodedCell cell, std::size_t pixel_size) {
  const Strips ground = *cell.ground;
  const auto write = [&](BitWriter& line, ByteView bytes) {
    SymbolWriter writer{to.code, line};
    spell(bytes, pixel_size, writer);
    line = writer.bits;
  };
  write_cell(
      to, cell,
      [&](BitWriter& line, std::size_t y, std::size_t size) { write(line, ground[y].first(size)); },
      [&](BitWriter& line, std::size_t y, std::size_t size) { write(line, ground[y].last(size)); });
}

/// An odd number of cache lines, so that the scanlines do not fight over one set of the cache.
std::size_t room_for_line(std::size_t scanline_size) {
  const std::size_t bytes = coded_size_bound(scanline_size) + BitWriter::slack;
  return (image::ceil_div(bytes, cache_line) | 1U) * cache_line;
}

}  // namespace

RowWriter::RowWriter(const Codebook& book, const ScanlineCodes& codes, std::size_t cell_height,
                     std::size_t scanline_size, std::size_t pixel_size)
    : book_(&book),
      codes_(&codes),
      pixel_size_(pixel_size),
      line_room_(room_for_line(scanline_size)),
      storage_(line_room_ * cell_height),
      matches_(line_room_) {}

/// The codebook is larger than the cache. Asking for all of a row's cells first lets their loads
/// overlap.
bool RowWriter::fetch_cells(std::span<const Step> steps) const {
  bool all_there = true;
  for (const Step& step : steps) {
    const CodedCell& cell = book_->cell(step.cell);
    all_there = all_there && cell.strips != nullptr;
    __builtin_prefetch(cell.strips);
    __builtin_prefetch(cell.bits);
    __builtin_prefetch(cell.bits + cache_line);
  }
  return all_there;
}

EDKIT_VECTORIZED void RowWriter::write_scanlines(std::span<const Step> steps, std::size_t first,
                                                 std::size_t end) {
  const DeflateCode* const code = &codes_->of(first);
  std::uint8_t* const matches = matches_.data();
  SymbolWriter writer{code, BitWriter{matches}};
  for (const Step& step : steps) {
    if (step.length > 0) {
      writer.match(step.length, step.distance);
      continue;
    }
    const Scanlines to{lines_.data(), first, end, code, matches, writer.bits.bits_since(matches)};
    const CodedCell& cell = book_->cell(step.cell);
    if (cell.ground == nullptr) {
      write_plain(to, cell);
    } else if (step.distance > 0) {
      write_with_matched_margins(to, cell, step.distance);
    } else {
      write_with_spelled_margins(to, cell, pixel_size_);
    }
    writer.bits = BitWriter{matches};
  }
  for (std::size_t y = first; y < end; ++y) {
    lines_[y].append(matches, writer.bits.bits_since(matches));
  }
}

bool RowWriter::write(std::span<const Step> steps, std::size_t height) {
  if (!fetch_cells(steps)) return false;
  lines_.clear();
  for (std::size_t y = 0; y < height; ++y) {
    const auto filter = static_cast<std::uint8_t>(y == 0 ? Filter::none : Filter::up);
    lines_.emplace_back(start_of(y)).put(codes_->of(y).literal(filter));
  }
  const std::size_t change_of_code = codes_->are_two() ? 1 : height;
  write_scanlines(steps, 0, change_of_code);
  if (change_of_code < height) write_scanlines(steps, change_of_code, height);
  return true;
}

EDKIT_VECTORIZED void RowWriter::append_to(BitWriter& stream) const {
  BitWriter writer = stream;
  for (std::size_t y = 0; y < lines_.size(); ++y) {
    writer.append(start_of(y), bit_count(y));
    const DeflateCode& next = codes_->of((y + 1) % lines_.size());
    if (&next == &codes_->of(y)) continue;
    codes_->of(y).end_block(writer);
    next.begin_block(writer);
  }
  stream = writer;
}

}  // namespace edkit::render

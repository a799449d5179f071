#include "edkit/render/row_writer.hpp"

#include "edkit/base/vectorized.hpp"
#include "edkit/render/filter.hpp"

namespace edkit::render {
namespace {

/// The matches since the last spelled cell, which every scanline gets before the next.
struct SharedBits {
  const std::uint8_t* data;
  std::size_t count;
};

/// Writes a cell's strips, each after the shared bits and between whatever its margins need.
template <class WriteLeft, class WriteRight>
void write_cell(std::span<BitWriter> lines, SharedBits shared, const CodedCell& cell,
                WriteLeft write_left, WriteRight write_right) {
  const std::uint8_t* bits = cell.bits;
  const CodedStrip* const strips = cell.strips;
  for (std::size_t y = 0; y < lines.size(); ++y) {
    const CodedStrip strip = strips[y];
    BitWriter line = lines[y];
    if (shared.count > 0) line.append(shared.data, shared.count);
    write_left(line, y, strip.margins.left);
    line.append(bits, strip.bit_count);
    write_right(line, y, strip.margins.right);
    lines[y] = line;
    bits += (strip.bit_count + 7) / 8;
  }
}

void write_plain(std::span<BitWriter> lines, SharedBits shared, const CodedCell& cell) {
  const auto nothing = [](BitWriter& /*line*/, std::size_t /*y*/, std::size_t /*length*/) {};
  write_cell(lines, shared, cell, nothing, nothing);
}

void write_with_matched_margins(std::span<BitWriter> lines, SharedBits shared,
                                const CodedCell& cell, const DeflateCode& code, Bits back) {
  const auto match = [&](BitWriter& line, std::size_t /*y*/, std::size_t length) {
    const std::uint64_t mask = length > 0 ? UINT64_MAX : 0;
    line.put(
        code.length(length).then({back.value & mask, back.count & static_cast<unsigned>(mask)}));
  };
  write_cell(lines, shared, cell, match, match);
}

void write_with_spelled_margins(std::span<BitWriter> lines, SharedBits shared,
                                const CodedCell& cell, const DeflateCode& code,
                                std::size_t pixel_size) {
  const Strips ground = *cell.ground;
  const auto write = [&](BitWriter& line, ByteView bytes) {
    SymbolWriter writer{&code, line};
    spell(bytes, pixel_size, writer);
    line = writer.bits;
  };
  write_cell(
      lines, shared, cell,
      [&](BitWriter& line, std::size_t y, std::size_t size) { write(line, ground[y].first(size)); },
      [&](BitWriter& line, std::size_t y, std::size_t size) { write(line, ground[y].last(size)); });
}

/// An odd number of cache lines, so that the scanlines do not fight over one set of the cache.
std::size_t room_for_line(std::size_t scanline_size) {
  constexpr std::size_t cache_line = 64;
  const std::size_t bytes = coded_size_bound(scanline_size) + BitWriter::slack;
  return (image::ceil_div(bytes, cache_line) | 1U) * cache_line;
}

}  // namespace

RowWriter::RowWriter(const Codebook& book, const DeflateCode& code, Size cell_size,
                     std::size_t scanline_size, std::size_t pixel_size)
    : book_(&book),
      code_(&code),
      pixel_size_(pixel_size),
      cell_width_(to_size(cell_size.width) * pixel_size),
      line_room_(room_for_line(scanline_size)),
      storage_(line_room_ * to_size(cell_size.height)),
      matches_(line_room_) {}

EDKIT_VECTORIZED bool RowWriter::write_steps(std::span<const Step> steps) {
  SymbolWriter matches{code_, BitWriter{matches_.data()}};
  const auto take_matches = [&] {
    const SharedBits shared{matches_.data(), matches.bits.bits_since(matches_.data())};
    matches.bits = BitWriter{matches_.data()};
    return shared;
  };
  for (const Step& step : steps) {
    const CodedCell& cell = book_->cell(step.cell);
    if (cell.strips == nullptr) return false;
    if (step.length > 0) {
      // A run of a flat cell is a run of one pixel, which is cheaper to point at.
      const bool is_flat_run = cell.flat && step.distance == cell_width_;
      matches.match(step.length, is_flat_run ? pixel_size_ : step.distance);
    } else if (cell.ground == nullptr) {
      write_plain(lines_, take_matches(), cell);
    } else if (step.distance > 0) {
      write_with_matched_margins(lines_, take_matches(), cell, *code_,
                                 code_->distance(step.distance));
    } else {
      write_with_spelled_margins(lines_, take_matches(), cell, *code_, pixel_size_);
    }
  }
  const SharedBits last = take_matches();
  for (BitWriter& line : lines_) line.append(last.data, last.count);
  return true;
}

bool RowWriter::write(std::span<const Step> steps, std::size_t height) {
  lines_.clear();
  for (std::size_t y = 0; y < height; ++y) {
    const Filter filter = y == 0 ? Filter::none : Filter::up;
    lines_.emplace_back(start_of(y)).put(code_->literal(static_cast<std::uint8_t>(filter)));
  }
  return write_steps(steps);
}

EDKIT_VECTORIZED void RowWriter::append_to(BitWriter& stream) const {
  BitWriter writer = stream;
  for (std::size_t y = 0; y < lines_.size(); ++y) writer.append(start_of(y), bit_count(y));
  stream = writer;
}

}  // namespace edkit::render

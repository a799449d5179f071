#include "edkit/render/png/png_stream.hpp"

#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <string_view>

#include "edkit/base/parallel.hpp"

namespace edkit::render {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
/// DEFLATE with a window of 32 KiB.
constexpr std::array<std::uint8_t, 2> zlib_header{0x78, 0x9C};

void append_be32(Bytes& out, std::size_t value) {
  for (const int shift : {24, 16, 8, 0}) out.push_back(static_cast<std::uint8_t>(value >> shift));
}

std::uint32_t crc_after(std::uint32_t crc, ByteView bytes) {
  return bytes.empty() ? crc : libdeflate_crc32(crc, bytes.data(), bytes.size());
}

void append_chunk(Bytes& out, std::string_view type, ByteView data) {
  append_be32(out, data.size());
  append(out, bytes_of(type));
  append(out, data);
  append_be32(out, crc_after(crc_after(0, bytes_of(type)), data));
}

Bytes palette_chunks(const PixelFormat& format) {
  Bytes colors;
  Bytes alphas;
  for (const Rgba color : format.palette()) {
    append(colors, std::array{color.r, color.g, color.b});
    if (color.a != 255) alphas.push_back(color.a);
  }
  Bytes chunks;
  if (!colors.empty()) append_chunk(chunks, "PLTE", colors);
  if (!alphas.empty()) append_chunk(chunks, "tRNS", alphas);
  return chunks;
}

Bytes file_header(Size size, const PixelFormat& format) {
  constexpr std::uint8_t rgb = 2;
  constexpr std::uint8_t indexed = 3;
  constexpr std::uint8_t rgba = 6;
  const std::uint8_t direct = format.is_opaque() ? rgb : rgba;
  Bytes fields;
  append_be32(fields, to_size(size.width));
  append_be32(fields, to_size(size.height));
  append(fields, std::array<std::uint8_t, 5>{8, format.is_indexed() ? indexed : direct});

  Bytes header{png_signature.begin(), png_signature.end()};
  append_chunk(header, "IHDR", fields);
  append(header, palette_chunks(format));
  return header;
}

/// A band as an IDAT chunk, apart from what depends on the bands before it.
struct Chunk {
  Bytes head;
  Band band;
  std::uint32_t crc = 0;
};

Chunk chunk_of(const Band& band, bool is_first) {
  Bytes head{'I', 'D', 'A', 'T'};
  if (is_first) append(head, zlib_header);
  const std::uint32_t crc = crc_after(crc_after(0, head), band.blocks);
  return {std::move(head), band, crc};
}

/// Writes the bands in order. A thread whose band is early sets a copy aside and goes on, since
/// waiting for each turn would leave it idle much of the time.
class ChunkWriter final : public BandQueue {
 public:
  ChunkWriter(const PngPlan& plan, Output& output)
      : output_(&output), count_(plan.band_count), pending_(file_header(plan.size, *plan.format)) {}

  void take_each(const std::function<Band(int)>& encode) override {
    for (std::size_t index = next_++; index < count_; index = next_++) {
      const Chunk chunk = chunk_of(encode(static_cast<int>(index)), index == 0);

      std::unique_lock lock{mutex_};
      turn_changed_.wait(lock,
                         [&] { return turn_ == index || early_.size() < most_early || given_up_; });
      if (given_up_) return;
      if (turn_ != index) {
        set_aside(index, chunk);
        continue;
      }
      take_turn(chunk, lock);
      while (const auto early = early_.extract(turn_)) take_turn(early.mapped().chunk, lock);
    }
  }

  void give_up() {
    const std::scoped_lock lock{mutex_};
    given_up_ = true;
    turn_changed_.notify_all();
  }

 private:
  static constexpr std::size_t most_early = 8;

  struct EarlyChunk {
    Chunk chunk;
    Bytes blocks;
  };

  void set_aside(std::size_t index, const Chunk& chunk) {
    EarlyChunk& early = early_[index];
    append(early.blocks, chunk.band.blocks);
    early.chunk = chunk;
    early.chunk.band.blocks = early.blocks;
  }

  /// Having the turn is right enough to write, so the others may use the lock meanwhile.
  void take_turn(const Chunk& chunk, std::unique_lock<std::mutex>& lock) {
    const bool is_last = turn_ + 1 == count_;
    lock.unlock();
    write_chunk(chunk, is_last);
    lock.lock();
    ++turn_;
    turn_changed_.notify_all();
  }

  void write_chunk(const Chunk& chunk, bool is_last) {
    const auto& [head, band, crc] = chunk;
    checksum_ = adler32_combine(checksum_, band.checksum, static_cast<z_off_t>(band.raw_size));
    Bytes tail;
    if (is_last) append_be32(tail, checksum_);

    constexpr std::size_t type_size = 4;
    append_be32(pending_, head.size() - type_size + band.blocks.size() + tail.size());
    append(pending_, head);
    output_->write(pending_);
    output_->write(band.blocks);

    pending_ = tail;
    append_be32(pending_, crc_after(crc, tail));
    if (is_last) {
      append_chunk(pending_, "IEND", {});
      output_->write(pending_);
    }
  }

  Output* output_;
  std::size_t count_;
  std::atomic<std::size_t> next_ = 0;

  std::mutex mutex_;
  std::condition_variable turn_changed_;
  std::size_t turn_ = 0;
  bool given_up_ = false;
  std::map<std::size_t, EarlyChunk> early_;

  /// The few bytes between two bands.
  Bytes pending_;
  uLong checksum_ = 1;
};

}  // namespace

void write_bands(const PngPlan& plan, unsigned threads, const std::function<void(BandQueue&)>& work,
                 Output& output) {
  ChunkWriter writer{plan, output};
  parallel_for(std::min<std::size_t>(threads, plan.band_count), threads, [&](std::size_t) {
    try {
      work(writer);
    } catch (...) {
      writer.give_up();
      throw;
    }
  });
}

std::size_t palette_cost(const PixelFormat& format) {
  return palette_chunks(format).size();
}

}  // namespace edkit::render

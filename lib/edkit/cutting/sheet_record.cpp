#include "edkit/cutting/sheet_record.hpp"

#include "edkit/base/text.hpp"
#include "edkit/image/png_chunks.hpp"

namespace edkit::cutting {
namespace {

/// The tile's width and height and the count, each in 32 bits, and then a NUL after each map.
constexpr std::string_view record_chunk = "edKS";
constexpr std::size_t numbers_size = 12;

}  // namespace

std::optional<SheetRecord> record_in(ByteView file) {
  const ByteView chunk = image::png_chunk(file, record_chunk);
  if (chunk.size() < numbers_size) return std::nullopt;
  SheetRecord record{{static_cast<int>(load_le32(chunk)), static_cast<int>(load_le32(chunk, 4))},
                     load_le32(chunk, 8)};
  for (const std::string_view map : split(text_of(chunk.subspan(numbers_size)), '\0')) {
    if (!map.empty()) record.maps.emplace(map);
  }
  return record;
}

Bytes with_record(ByteView png, const SheetRecord& record) {
  Bytes chunk;
  append_le32(chunk, static_cast<std::uint32_t>(record.tile.width));
  append_le32(chunk, static_cast<std::uint32_t>(record.tile.height));
  append_le32(chunk, record.tile_count);
  for (const std::string& map : record.maps) append(chunk, bytes_of(map + '\0'));
  return image::with_png_chunk(png, record_chunk, chunk);
}

}  // namespace edkit::cutting

#include <libdeflate.h>

#include <array>
#include <cstdlib>

#include "edkit/base/memory_disk.hpp"
#include "edkit/base/text.hpp"
#include "edkit/cutting/cutter.hpp"
#include "edkit/formats/loader.hpp"
#include "edkit/image/aseprite/sprite.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/image/png_writer.hpp"
#include "edkit/tiled/syntax/syntax.hpp"
#include "targets.hpp"

namespace edkit::fuzz {
namespace {

/// Puts the first maps of a file through drawing and converting.
void read_foreign(MemoryDisk& disk, const Path& file, const render::Options& look = {}) {
  constexpr std::size_t most_maps = 3;
  Files files{disk};
  image::ImageCache images{files};
  formats::Loader loader{images, {}};
  Diagnostics diagnostics;
  std::vector<formats::Entry> entries = loader.find({&file, 1}, diagnostics);
  std::erase_if(entries, std::mem_fn(&formats::Entry::is_world));
  entries.resize(std::min(entries.size(), most_maps));
  for (const formats::Entry& entry : entries) {
    const auto document = entry.read_valid(diagnostics);
    if (!document) continue;
    map::Map map = loader.to_map(*document, diagnostics, look);
    if (diagnostics.has_errors()) return;
    if (map::Map animated = map; map.composite) map.composite(animated, std::nullopt);
    draw_corner(std::move(map));
    const auto* sprite = std::get_if<aseprite::Document>(&*document);
    const tiled::Document converted = sprite != nullptr ? loader.to_tiled(*sprite, diagnostics)
                                                        : std::get<tiled::Document>(*document);
    if (diagnostics.has_errors()) return;
    for (const auto syntax : {tiled::Syntax::tmx, tiled::Syntax::json}) {
      tiled::write(*converted.root, syntax, [](Span, const std::string&) {});
    }
    Losses losses{true, diagnostics};
    loader.to_scene(*document, losses);
  }
}

/// A zip archive of stored members, so that a change to one need not fit its checksum.
Bytes zip_of(std::string_view parts) {
  constexpr std::string_view separator = "\f\f\f";
  constexpr auto names =
      std::to_array<std::string_view>({"~pmotion.pmp", "~pmotion.tlc", "~layer-0~tilemap-1.stm",
                                       "~layer-1~tilemap-1.stm", "~pmotion.tla"});
  Bytes zip;
  Bytes directory;
  for (const std::string_view name : names) {
    const std::string_view part = parts.substr(0, parts.find(separator));
    parts.remove_prefix(std::min(parts.size(), part.size() + separator.size()));
    Bytes header(10);
    append_le32(header, libdeflate_crc32(0, part.data(), part.size()));
    for (const std::size_t size : {part.size(), part.size(), name.size()}) {
      append_le32(header, static_cast<std::uint32_t>(size));
    }
    append(directory, bytes_of("PK\1\2\1\1"));
    append(directory, header);
    directory.resize(directory.size() + 10);
    append_le32(directory, static_cast<std::uint32_t>(zip.size()));
    append(directory, bytes_of(name));
    for (const auto piece : {std::string_view{"PK\3\4"}, text_of(header), name, part}) {
      append(zip, bytes_of(piece));
    }
  }
  const auto start = static_cast<std::uint32_t>(zip.size());
  append(zip, directory);
  append(zip, bytes_of("PK\5\6"));
  append_le32(zip, 0);
  append_le16(zip, names.size());
  append_le16(zip, names.size());
  append_le32(zip, static_cast<std::uint32_t>(directory.size()));
  append_le32(zip, start);
  append_le16(zip, 0);
  return zip;
}

}  // namespace

void fuzz_aseprite(ByteView input) {
  // Two bytes can ask for a canvas that takes seconds, and tells nothing new.
  constexpr std::size_t most_pixels = 1 << 16;
  const auto sprite =
      std::make_shared<image::aseprite::Sprite>(image::aseprite::read_sprite(input, {}));
  if (sprite->size.area() > most_pixels) return;
  MemoryDisk disk;
  disk.put("in.aseprite", input);
  read_foreign(disk, "in.aseprite");
  if (!sprite->tags.empty())
    read_foreign(disk, "in.aseprite", {.tag = std::string{sprite->tags.back().name}, .time = 1});
  aseprite::to_sheet({.sprite = sprite}, "in.png");
}

void fuzz_cutting(ByteView input) {
  constexpr std::size_t most_pixels = 1 << 16;
  MemoryDisk disk;
  const Path picture{"in"};
  disk.put(picture, input);
  Files files{disk};
  if (image::read_image_size(files, picture).area() > most_pixels) return;
  Diagnostics diagnostics;
  cutting::Options options{.tile = {3, 3}, .flips = 7};
  const auto first = cutting::cut({&picture, 1}, options, files, diagnostics);
  if (!first) return;
  disk.put("sheet", first->sheet);
  options.base = "sheet";
  const auto second = cutting::cut({&picture, 1}, options, files, diagnostics);
  // No record says how many tiles the sheet has, so its blank cells count. No tile may be new.
  if (second && second->tile_count != second->base_count) std::abort();
}

void fuzz_ldtk(ByteView input) {
  static const Bytes sheet = image::encode_png(image::Image{{32, 20}, {1, 2, 3, 255}});
  MemoryDisk disk;
  disk.put("t.png", sheet);
  const auto files = split(text_of(input), '\f');
  disk.put("in.ldtk", files.front());
  disk.put("1", files.back());
  read_foreign(disk, "in.ldtk");
  read_foreign(disk, "in.ldtk", {.view = image::Rect{0, 0, 8, 8}});
}

void fuzz_promotion(ByteView input) {
  MemoryDisk disk;
  disk.put("in.pmp", text_of(input).starts_with("PK") ? input : zip_of(text_of(input)));
  read_foreign(disk, "in.pmp");
}

}  // namespace edkit::fuzz

#include "edkit/image/indexed.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "edkit/base/checksum.hpp"
#include "edkit/image/aseprite/painter.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/image/png_chunks.hpp"

namespace edkit::image {
namespace {

constexpr std::size_t most_colors = 256;

/// Where a file keeps its palette.
struct StoredPalette {
  ByteView bytes;
  std::size_t entry_size = 3;
  bool is_blue_first = false;
  std::optional<std::size_t> clear_index;

  std::size_t count() const { return std::min(bytes.size() / entry_size, most_colors); }
};

StoredPalette in_png(ByteView file) {
  constexpr std::size_t color_type_at = 9;
  constexpr std::uint8_t indexed = 3;
  const ByteView header = png_chunk(file, "IHDR");
  if (header.size() <= color_type_at || header[color_type_at] != indexed) return {};
  return {png_chunk(file, "PLTE")};
}

StoredPalette in_bmp(ByteView file) {
  constexpr std::size_t file_header_size = 14;
  constexpr std::size_t core_header_size = 12;
  if (file.size() < 30) return {};
  const bool is_core = load_le32(file, file_header_size) == core_header_size;
  const std::uint64_t start = std::uint64_t{file_header_size} + load_le32(file, file_header_size);
  const std::size_t end = std::min<std::size_t>(load_le32(file, 10), file.size());
  if (load_le16(file, is_core ? 24 : 28) > 8 || start >= end) return {};
  return {file.subspan(start, end - start), is_core ? 3U : 4U, true};
}

StoredPalette in_pcx(ByteView file) {
  constexpr std::size_t header_size = 128;
  constexpr std::size_t large_size = 3 * most_colors;
  constexpr std::uint8_t large_mark = 12;
  if (file.size() < header_size) return {};
  const unsigned bits = unsigned{file[3]} * file[65];
  if (bits >= 2 && bits <= 4) return {file.subspan(16, std::size_t{3} << bits)};
  const bool has_large = bits == 8 && file.size() > header_size + large_size &&
                         file.last(large_size + 1)[0] == large_mark;
  return {has_large ? file.last(large_size) : ByteView{}};
}

/// That of the first frame, unless the frame leaves pixels that have no index.
StoredPalette in_gif(ByteView file) {
  constexpr std::uint8_t extension = 0x21;
  constexpr std::uint8_t graphic_control = 0xF9;
  ByteView rest = file;
  const auto take = [&](std::size_t count) {
    const ByteView part = rest.first(std::min(count, rest.size()));
    rest = rest.subspan(part.size());
    return part;
  };
  const auto take_table = [&](std::uint8_t flags) {
    return take((flags & 0x80) != 0 ? std::size_t{6} << (flags & 7) : 0);
  };
  const ByteView screen = take(13);
  if (rest.empty()) return {};
  StoredPalette stored{take_table(screen[10])};
  while (rest.size() > 6 && rest[0] == extension) {
    if (rest[1] == graphic_control && (rest[3] & 1) != 0) stored.clear_index = rest[6];
    take(2);
    while (!rest.empty() && rest[0] != 0) take(rest[0] + 1U);
    take(1);
  }
  const ByteView frame = take(10);
  if (rest.empty()) return {};
  if (const ByteView own = take_table(frame[9]); !own.empty()) stored.bytes = own;
  const bool fills = load_le32(frame, 1) == 0 && load_le32(frame, 5) == load_le32(screen, 6);
  const bool is_indexed = stored.clear_index ? *stored.clear_index < stored.count() : fills;
  return is_indexed ? stored : StoredPalette{};
}

/// Empty unless each pixel of the first frame comes unmixed from one cel.
Palette palette_of_sprite(const aseprite::Sprite& sprite) {
  if (sprite.pixel_size != 1) return {};
  Palette palette = sprite.palettes.front();
  const std::vector<bool> shown = sprite.visible_layers();
  const bool is_plain = std::ranges::all_of(
      sprite.layers, [](const auto& layer) { return layer.mode == 0 && layer.opacity == 255; });
  bool has_background = false;
  for (const auto& [layer, cel] : sprite.frames.front().cels) {
    if (shown[layer] && cel.opacity != 255) return {};
    has_background |= shown[layer] && sprite.layers[layer].is_background;
  }
  if (!is_plain || sprite.transparent_index >= palette.size()) return {};
  Rgba& clear = palette[sprite.transparent_index];
  const auto mixes = [&](const Rgba& color) { return color.a != 255 && &color != &clear; };
  if (std::ranges::any_of(palette, mixes)) return {};
  if (!has_background) clear.a = 0;
  return palette;
}

StoredPalette find_palette(ByteView file) {
  if (text_of(file).starts_with("GIF8")) return in_gif(file);
  if (is_png(file)) return in_png(file);
  if (text_of(file).starts_with("BM")) return in_bmp(file);
  return text_of(file).starts_with('\x0A') ? in_pcx(file) : StoredPalette{};
}

/// Makes each entry the grey of its own index.
void fill_with_ramp(std::span<std::uint8_t> entries, std::size_t entry_size) {
  for (std::size_t i = 0; i < entries.size(); ++i)
    entries[i] = static_cast<std::uint8_t>(i / entry_size);
}

Bytes with_grey_ramp(ByteView file) {
  const StoredPalette stored = find_palette(file);
  if (is_png(file)) {
    Bytes ramp(stored.bytes.size());
    fill_with_ramp(ramp, stored.entry_size);
    const Bytes opaque(png_chunk(file, "tRNS").size(), 255);
    const Bytes grey = with_png_chunk(file, "PLTE", ramp);
    return opaque.empty() ? grey : with_png_chunk(grey, "tRNS", opaque);
  }
  Bytes copy{file.begin(), file.end()};
  fill_with_ramp({copy.data() + (stored.bytes.data() - file.data()), stored.bytes.size()},
                 stored.entry_size);
  return copy;
}

/// The decoders give colours, so they get a copy of the file in which each colour is its index.
Image decode_as_grey(ByteView file, const Location& where) {
  if (!aseprite::starts_a_sprite(text_of(file))) {
    return decode(with_grey_ramp(file), where);
  }
  aseprite::Sprite sprite = aseprite::read_sprite(file, where);
  for (std::uint8_t index = 0; Rgba & color : sprite.palettes.front()) color = {index++, 0, 0, 255};
  return aseprite::Painter{sprite}.flatten(0, sprite.visible_layers());
}

}  // namespace

Palette palette_of(ByteView file, const Location& where) {
  if (aseprite::starts_a_sprite(text_of(file))) {
    return palette_of_sprite(aseprite::read_sprite(file, where));
  }
  const StoredPalette stored = find_palette(file);
  const ByteView alphas = png_chunk(file, "tRNS");
  Palette palette(stored.count());
  for (std::size_t i = 0; i < palette.size(); ++i) {
    const ByteView entry = stored.bytes.subspan(i * stored.entry_size);
    palette[i] = {entry[0], entry[1], entry[2], i < alphas.size() ? alphas[i] : std::uint8_t{255}};
    if (stored.is_blue_first) std::swap(palette[i].r, palette[i].b);
  }
  if (stored.clear_index) palette[*stored.clear_index].a = 0;
  return palette;
}

Bytes decode_indices(ByteView file, const Location& where) {
  const Palette palette = palette_of(file, where);
  const auto clear =
      static_cast<std::uint8_t>(std::ranges::find(palette, 0, &Rgba::a) - palette.begin());
  const Image grey = decode_as_grey(file, where);
  Bytes indices(grey.pixels().size());
  std::ranges::transform(grey.pixels(), indices.begin(),
                         [&](Rgba pixel) { return pixel.a != 0 ? pixel.r : clear; });
  return indices;
}

}  // namespace edkit::image

#include "edkit/superzz/world/display.hpp"

#include <algorithm>

#include "edkit/base/text.hpp"

namespace edkit::world {
namespace {

/// The types of board properties, less the length in their low bits.
constexpr unsigned font_property = 0x10;
constexpr unsigned palette_property = 0x20;
constexpr std::uint8_t character_property = 0x1F;
constexpr std::size_t longest_lump_stem = 8;

/// The tag of item [1] in GENERAL.DER, which names a font and a palette.
constexpr std::uint8_t display_item = 0xA1;

struct DerHeader {
  std::uint8_t tag;
  std::size_t size;
};

DerHeader read_der_header(ByteReader& in) {
  const std::uint8_t tag = in.u8();
  for (bool more = (tag & 0x1F) == 0x1F; more;) more = in.u8() >= 0x80;
  const std::uint8_t length = in.u8();
  if (length < 0x80) return {tag, length};
  std::size_t size = 0;
  for (const std::uint8_t digit : in.take(length - 0x80U)) size = (size << 8) | digit;
  return {tag, size};
}

CharacterBitmap character_from(ByteView rows) {
  CharacterBitmap bitmap{};
  std::ranges::copy(rows.first(bitmap.size()), bitmap.begin());
  return bitmap;
}

/// From levels of 0 to 63.
image::Rgba color_from_levels(unsigned red, unsigned green, unsigned blue) {
  const auto widen = [](unsigned level) {
    return static_cast<std::uint8_t>((((level & 63) * 255) + 31) / 63);
  };
  return {widen(red), widen(green), widen(blue), 255};
}

image::Rgba color_from_ega(unsigned code) {
  const auto level = [code](unsigned bit) {
    return (42 * ((code >> bit) & 1)) + (21 * ((code >> (bit + 3)) & 1));
  };
  return color_from_levels(level(2), level(1), level(0));
}

[[noreturn]] void wrong_size(const Lump& lump, std::string_view allowed) {
  throw InputError(lump.location, "bad-display", "the {} lump has {}, not {}", lump.name,
                   counted(lump.bytes.size(), "byte"), allowed);
}

void read_font(const Lump& lump, Display& display) {
  constexpr std::size_t rows = character_size.height;
  if (lump.bytes.size() != 256 * rows) wrong_size(lump, "3584");
  for (unsigned code = 0; code < 256; ++code) {
    display.characters[std::uint8_t(code)] = character_from(lump.bytes.subspan(code * rows));
  }
}

void read_palette(const Lump& lump, Palette& palette) {
  const ByteView bytes = lump.bytes;
  const bool is_ega = bytes.size() == palette.size();
  if (!is_ega && bytes.size() != 3 * palette.size()) wrong_size(lump, "16 or 48");
  for (std::size_t i = 0; i < palette.size(); ++i) {
    palette[i] = is_ega ? color_from_ega(bytes[i])
                        : color_from_levels(bytes[3 * i], bytes[(3 * i) + 1], bytes[(3 * i) + 2]);
  }
}

/// Moves to the names of the font and the palette in GENERAL.DER. Returns false if it has none.
bool find_display_item(ByteReader& in) {
  read_der_header(in);  // the sequence that holds everything
  while (!in.at_end()) {
    const DerHeader item = read_der_header(in);
    if (item.tag == display_item) return true;
    in.take(item.size);
  }
  return false;
}

}  // namespace

Display read_display(const LumpFile& world, const Board& board, Diagnostics& diagnostics) {
  Display display;
  Diagnostics faults;
  const auto load = [&](unsigned property, ByteView stem) {
    if (stem.empty()) return;
    const std::string name = to_upper(text_of(stem));
    faults.attempt([&] {
      if (property == font_property) read_font(world.require(name + ".CHR"), display);
      if (property == palette_property) read_palette(world.require(name + ".PAL"), display.palette);
    });
  };
  if (const auto general = world.find("GENERAL.DER")) {
    faults.attempt([&] {
      ByteReader in = general->reader();
      if (!find_display_item(in)) return;
      load(font_property, in.take(read_der_header(in).size));
      load(palette_property, in.take(read_der_header(in).size));
    });
  }
  for (const auto& [type, data] : board.properties) {
    if (type == character_property) {
      display.characters[data[0]] = character_from(ByteView{data}.subspan(1));
    }
    if (data.size() <= longest_lump_stem) load(type & 0xF0U, data);
  }
  for (const Diagnostic& fault : faults.all()) {
    diagnostics.warning(fault.location, "bad-display", "a font or palette is left out: {}",
                        fault.message);
  }
  return display;
}

}  // namespace edkit::world

#include "edkit/editor/printer.hpp"

#include "edkit/editor/code_page.hpp"
#include "edkit/image/decode.hpp"

namespace edkit::editor {
namespace {

image::Glyph glyph_from(const world::CharacterBitmap& rows) {
  image::Glyph glyph{world::character_size};
  for (const std::uint8_t row : rows) {
    for (unsigned bit = 0x80; bit != 0; bit >>= 1) glyph.ink.push_back((row & bit) != 0 ? 1 : 0);
  }
  return glyph;
}

}  // namespace

Printer::Printer(const image::Font& font, const world::Display& display)
    : cell_(font.cell()), palette_(display.palette) {
  for (unsigned code = 0; code < 256; ++code) {
    const char32_t code_point = code_point_of(static_cast<std::uint8_t>(code));
    glyphs_.push_back(font.glyph(font.is_unicode() || code_point == ' ' ? code_point : code));
  }
  if (cell_ != world::character_size) return;
  for (const auto& [code, rows] : display.characters) glyphs_[code] = glyph_from(rows);
}

image::Image Printer::picture(const Screen& screen) const {
  const auto pixels = [](int cells, int each) { return image::Size{cells, each}.area(); };
  image::Image picture{image::check_size(pixels(screen.size().width, cell_.width),
                                         pixels(screen.size().height, cell_.height), {})};
  world::for_each_position(screen.bounds(), [&](image::Point position) {
    const Look look = screen.at(position);
    const image::Point corner{position.x * cell_.width, position.y * cell_.height};
    picture.fill(image::Rect::at(corner, cell_), palette_[look.color / 16]);
    glyphs_[look.character].draw(picture, corner, palette_[look.color % 16]);
  });
  return picture;
}

}  // namespace edkit::editor

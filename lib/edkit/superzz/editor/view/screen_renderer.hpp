#pragma once

#include <vector>

#include "edkit/base/bytes.hpp"
#include "edkit/image/font.hpp"
#include "edkit/superzz/editor/view/screen.hpp"
#include "edkit/superzz/world/display.hpp"

namespace edkit::editor {

/// Turns screens into pictures, with a cell of the font's size for each character.
class ScreenRenderer {
 public:
  /// The display's own characters need a font of their size; with another they are left out.
  ScreenRenderer(const image::Font& font, const world::Display& display);

  /// Throws an `InputError` for a picture past the size limit.
  Bytes png(const Screen& screen) const;

 private:
  image::Size cell_;
  world::Palette palette_;
  std::vector<image::Glyph> glyphs_;
};

}  // namespace edkit::editor

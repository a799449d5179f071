#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "edkit/base/files.hpp"
#include "edkit/image/image.hpp"

namespace edkit::image {

/// One character cell, with each pixel either ink or clear.
struct Glyph {
  Size size;
  /// Row by row; not zero where there is ink.
  std::vector<std::uint8_t> ink;
};

/// A font in which every character takes a cell of one size. One font must not be shared between
/// threads.
class Font {
 public:
  /// Any file that FreeType reads, or else the built-in Terminus Bold. A bitmap font keeps its
  /// size, and an outline font is fitted to 8 x 14. A bad file is the `InputError` `bad-font`.
  explicit Font(Files& files, const std::optional<Path>& path = std::nullopt);
  ~Font();

  Size cell() const { return cell_; }
  /// False for a bitmap font in some code page, whose character codes are that page's.
  bool is_unicode() const;
  /// A character that the font lacks gives the font's own stand-in.
  Glyph glyph(char32_t code) const;

  /// The size of one line of UTF-8.
  Size text_size(std::string_view text) const;
  void draw_text(Image& image, Point corner, std::string_view text, Rgba color) const;

 private:
  struct Face;

  std::unique_ptr<Face> face_;
  Size cell_;
  int baseline_ = 0;
};

}  // namespace edkit::image

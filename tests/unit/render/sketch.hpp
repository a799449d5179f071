#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/text.hpp"
#include "edkit/render/render.hpp"

/// Small pictures as text: a letter is an opaque colour, a dot is clear, and a slash ends a row.
namespace edkit::render::test {

inline image::Rgba ink(char letter) {
  return letter == '.' ? image::Rgba{} : image::Rgba{static_cast<std::uint8_t>(letter), 0, 0, 255};
}

inline map::Tile tile_of(image::Image image) {
  const image::Rect bounds = image.bounds();
  return {std::make_shared<image::Image>(std::move(image)), bounds};
}

inline map::Tile tile_of(std::string_view sketch) {
  const std::vector<std::string_view> rows = split(sketch, '/');
  image::Image image{{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}};
  auto pixel = image.pixels().begin();
  for (const char letter : sketch) {
    if (letter != '/') *pixel++ = ink(letter);
  }
  return tile_of(std::move(image));
}

inline image::Image drawn(const map::Map& map, const Options& options = {}) {
  Diagnostics diagnostics;
  return draw_image(map, options, diagnostics);
}

/// Any other colour is a `#`.
inline std::string sketch(const map::Map& map, const Options& options = {}) {
  const image::Image image = drawn(map, options);
  std::vector<std::string> rows;
  for (int y = 0; y < image.height(); ++y) {
    std::string& row = rows.emplace_back();
    for (const image::Rgba pixel : image.row(y)) {
      const char letter = pixel.a == 0 ? '.' : static_cast<char>(pixel.r);
      row += pixel == ink(letter) ? letter : '#';
    }
  }
  return join(rows, "/");
}

/// Its cells are tiles 0, 1, 2 and so on.
inline map::TileLayer counting_layer(const map::Grid& grid, image::Size size) {
  std::vector<map::Cell> cells(size.area());
  for (std::uint32_t tile = 0; map::Cell & cell : cells) cell = map::Cell{tile++};
  return {grid, map::cells_in_memory(size, std::move(cells))};
}

}  // namespace edkit::render::test

#pragma once

#include <algorithm>
#include <cstdint>

#include "edkit/image/geometry.hpp"

namespace edkit::map {

/// How the tiles lie in a sheet. Tiles are numbered along its rows.
struct Tiling {
  image::Size tile;
  /// The corner of tile 0.
  image::Point first;
  int spacing = 0;

  /// The columns and rows of whole tiles.
  constexpr image::Size layout(image::Size sheet) const {
    const auto count = [&](int room, int side) {
      return std::max(0, (room + spacing) / (side + spacing));
    };
    return {count(sheet.width - first.x, tile.width), count(sheet.height - first.y, tile.height)};
  }

  /// The sheet may hold part of one more row than `layout` counts. Past that row, the result is
  /// empty.
  constexpr image::Rect rect_of(std::uint32_t number, image::Size sheet) const {
    const auto [columns, rows] = layout(sheet);
    if (number >= image::Size{columns, rows + 1}.area()) return {};
    const auto index = static_cast<int>(number);
    return image::Rect::at(first + image::Point{index % columns * (tile.width + spacing),
                                                index / columns * (tile.height + spacing)},
                           tile);
  }
};

}  // namespace edkit::map

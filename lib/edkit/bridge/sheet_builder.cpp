#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <map>
#include <type_traits>

#include "edkit/base/limits.hpp"
#include "edkit/base/text_index.hpp"
#include "edkit/bridge/import.hpp"
#include "edkit/image/decode.hpp"

namespace edkit::bridge {
namespace {

using image::Point;
using image::Rect;

/// What a cell shows: a part of one tile, on top of another stack. Stack 0 is empty.
struct Stack {
  std::uint32_t below = 0;
  std::uint32_t tile = 0;
  map::Flips flips = 0;
  /// From the cell that holds the tile to the cell that shows this part.
  int columns_away = 0;
  int rows_away = 0;

  std::string_view as_text() const { return {reinterpret_cast<const char*>(this), sizeof *this}; }
};

static_assert(std::has_unique_object_representations_v<Stack>);

struct SheetBuilder {
  std::vector<map::Tile> tiles;
  map::Grid grid;
  Span where;
  /// The flips that stay in the cells, and are not drawn into the sheet.
  map::Flips kept_flips = 0;
  std::vector<Stack> stacks{Stack{}};
  TextIndex numbers;
  /// The stack that each new tile shows.
  std::vector<std::uint32_t> used;

  /// Gives the cells the numbers of the new tiles, and returns how many there are.
  std::size_t renumber(scene::CellGrid& layer) {
    // While no tiles overlap, a cell can mirror its tile and the sheet needs no mirrored copy.
    const bool all_fit = std::ranges::all_of(layer.cells, [&](map::Cell cell) {
      return cell.empty() || box_of(cell.tile(), cell.flips()) == Rect::at({}, grid.cell);
    });
    kept_flips = all_fit ? map::flip_horizontal | map::flip_vertical : 0;
    std::vector<std::uint32_t> shown(layer.cells.size());
    const auto [columns, rows] = layer.size;
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        const Point home{grid.right_to_left ? columns - 1 - column : column,
                         grid.bottom_to_top ? rows - 1 - row : row};
        if (!layer.at(home).empty()) spread(layer, home, shown);
      }
    }
    std::map<std::uint32_t, std::uint32_t> number_of;
    for (std::size_t i = 0; i < shown.size(); ++i) {
      map::Cell& cell = layer.cells[i];
      const map::Flips flips = std::exchange(cell, {}).flips() & kept_flips;
      if (shown[i] == 0) continue;
      const auto [known, is_new] = number_of.emplace(shown[i], used.size());
      if (is_new) used.push_back(shown[i]);
      cell = map::Cell{known->second, flips};
    }
    return used.size();
  }

  /// Also gives the bitmap the attributes of the new tiles.
  image::Image paint(scene::Bitmap& bitmap) const {
    const auto [width, height] = grid.cell;
    const std::size_t count = std::max<std::size_t>(used.size(), 1);
    const std::size_t columns = std::bit_ceil(static_cast<std::size_t>(std::sqrt(count)));
    image::Image sheet{
        image::check_size(columns * static_cast<unsigned>(width),
                          image::ceil_div(count, columns) * static_cast<unsigned>(height), where)};
    for (std::size_t i = 0; i < used.size(); ++i) {
      std::vector<const Stack*> from_top;
      for (auto next = used[i]; next != 0; next = stacks[next].below)
        from_top.push_back(&stacks[next]);
      const Point corner{static_cast<int>(i % columns) * width,
                         static_cast<int>(i / columns) * height};
      for (; !from_top.empty(); from_top.pop_back()) {
        const Stack& piece = *from_top.back();
        draw_piece(piece, corner, sheet);
        if (piece.columns_away == 0 && piece.rows_away == 0)
          set_attribute(bitmap, i, tiles[piece.tile].attributes);
      }
    }
    return sheet;
  }

  /// Where a tile lies, from the top-left corner of the cell that holds it.
  Rect box_of(std::uint32_t tile, map::Flips flips) const {
    image::Size size = tiles[tile].source.size();
    if ((flips & map::flip_transpose) != 0) std::swap(size.width, size.height);
    return Rect::at(tiles[tile].offset + Point{0, grid.cell.height - size.height}, size);
  }

  /// Puts the tile at `home` on top of the stack that each cell under the tile shows.
  void spread(scene::CellGrid& layer, Point home, std::vector<std::uint32_t>& shown) {
    const map::Cell cell = layer.at(home);
    const Rect box = box_of(cell.tile(), cell.flips());
    const auto [width, height] = grid.cell;
    const Rect reach = Rect::from_edges(
        image::floor_div(box.x, width), image::floor_div(box.y, height),
        image::ceil_div(box.right(), width), image::ceil_div(box.bottom(), height));
    const Rect covered = intersection(reach.moved(home), Rect::at({}, layer.size));
    for (int y = covered.y; y < covered.bottom(); ++y) {
      for (int x = covered.x; x < covered.right(); ++x) {
        std::uint32_t& stack = shown[layer.index_of({x, y})];
        stack = intern({stack, cell.tile(), cell.flips() & ~kept_flips, x - home.x, y - home.y});
      }
    }
  }

  std::uint32_t intern(const Stack& stack) {
    const std::uint32_t number = numbers.find_or_add(
        stack.as_text(), stacks.size(), [&](std::uint32_t n) { return stacks[n].as_text(); });
    if (number == stacks.size()) stacks.push_back(stack);
    check_limit(stacks.size(), limits::sheet_pieces, where,
                "the layer's tiles overlap in more than {} ways, the limit");
    return number;
  }

  void draw_piece(const Stack& piece, Point corner, image::Image& sheet) const {
    const map::Tile& tile = tiles[piece.tile];
    const auto pixels = tile.encoded ? tile.encoded->whole() : tile.sheet;
    const Point away{piece.columns_away * grid.cell.width, piece.rows_away * grid.cell.height};
    const Rect box = box_of(piece.tile, piece.flips).moved(corner - away);
    const Rect target = intersection(box, Rect::at(corner, grid.cell));
    for (int y = target.y; y < target.bottom(); ++y) {
      for (int x = target.x; x < target.right(); ++x) {
        Point from{(piece.flips & map::flip_horizontal) != 0 ? box.right() - 1 - x : x - box.x,
                   (piece.flips & map::flip_vertical) != 0 ? box.bottom() - 1 - y : y - box.y};
        if ((piece.flips & map::flip_transpose) != 0) std::swap(from.x, from.y);
        from = from + tile.source.origin();
        if (!pixels->bounds().contains(from)) continue;
        sheet.at(x, y) = blend(pixels->at(from.x, from.y), sheet.at(x, y));
      }
    }
  }
};

}  // namespace

Painter build_sheet(scene::CellGrid& cells, std::vector<map::Tile> tiles, const map::Grid& grid,
                    Span where) {
  SheetBuilder builder{std::move(tiles), grid, where};
  if (builder.renumber(cells) > map::stm_tile_count) return {};
  return std::bind_front(&SheetBuilder::paint, std::move(builder));
}

}  // namespace edkit::bridge

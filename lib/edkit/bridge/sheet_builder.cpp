#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <type_traits>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/limits.hpp"
#include "edkit/base/text_index.hpp"
#include "edkit/bridge/import.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/map/stm.hpp"

namespace edkit::bridge {
namespace {

using image::Point;
using image::Rect;
using image::Size;

constexpr map::Flips mirrorings = map::flip_horizontal | map::flip_vertical;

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

class SheetBuilder {
 public:
  SheetBuilder(std::span<const map::Cell> cells, Size size, std::span<const map::Tile> tiles,
               const map::Grid& grid, const Location& where)
      : cells_(cells), size_(size), tiles_(tiles), grid_(grid), where_(&where) {
    // While no tiles overlap, a cell can mirror its tile and the sheet needs no mirrored copy.
    const bool all_fit = std::ranges::all_of(cells, [&](map::Cell cell) {
      return cell.empty() || box_of(cell.tile(), cell.flips()) == Rect::at({}, grid.cell);
    });
    kept_flips_ = all_fit ? mirrorings : 0;
  }

  std::optional<BuiltSheet> build() && {
    for (int row = 0; row < size_.height; ++row) {
      for (int column = 0; column < size_.width; ++column) {
        spread({grid_.right_to_left ? size_.width - 1 - column : column,
                grid_.bottom_to_top ? size_.height - 1 - row : row});
      }
    }
    BuiltSheet built{.cells = std::vector<map::Cell>(cells_.size())};
    std::vector<std::uint32_t> used;
    std::map<std::uint32_t, std::uint32_t> number_of;
    for (std::size_t i = 0; i < shown_.size(); ++i) {
      if (shown_[i] == 0) continue;
      const auto [known, is_new] = number_of.emplace(shown_[i], used.size());
      if (is_new) used.push_back(shown_[i]);
      built.cells[i] = map::Cell{known->second, cells_[i].flips() & kept_flips_};
    }
    if (used.size() > map::stm_tile_count) return std::nullopt;
    draw_sheet(used, built);
    return built;
  }

 private:
  std::size_t index_of(Point cell) const {
    return Size{size_.width, cell.y}.area() + static_cast<std::size_t>(cell.x);
  }

  /// Where a tile lies, from the top-left corner of the cell that holds it.
  Rect box_of(std::uint32_t tile, map::Flips flips) const {
    Size size = tiles_[tile].source.size();
    if ((flips & map::flip_transpose) != 0) std::swap(size.width, size.height);
    return Rect::at(tiles_[tile].offset + Point{0, grid_.cell.height - size.height}, size);
  }

  void spread(Point home) {
    const map::Cell cell = cells_[index_of(home)];
    if (cell.empty()) return;
    const Rect box = box_of(cell.tile(), cell.flips());
    const auto [width, height] = grid_.cell;
    const Rect reach = Rect::from_edges(
        image::floor_div(box.x, width), image::floor_div(box.y, height),
        image::ceil_div(box.right(), width), image::ceil_div(box.bottom(), height));
    const Rect covered = intersection(reach.moved(home), Rect::at({}, size_));
    for (int y = covered.y; y < covered.bottom(); ++y) {
      for (int x = covered.x; x < covered.right(); ++x) {
        std::uint32_t& shown = shown_[index_of({x, y})];
        shown = intern({shown, cell.tile(), cell.flips() & ~kept_flips_, x - home.x, y - home.y});
      }
    }
  }

  std::uint32_t intern(const Stack& stack) {
    const std::uint32_t number = numbers_.find_or_add(
        stack.as_text(), stacks_.size(), [&](std::uint32_t n) { return stacks_[n].as_text(); });
    if (number == stacks_.size()) stacks_.push_back(stack);
    if (stacks_.size() > limits::sheet_pieces) {
      throw InputError(*where_, "limit",
                       "the layer's tiles overlap in more than {} ways, the limit",
                       limits::sheet_pieces);
    }
    return number;
  }

  void draw_sheet(std::span<const std::uint32_t> used, BuiltSheet& built) const {
    const auto [width, height] = grid_.cell;
    const std::size_t count = std::max<std::size_t>(used.size(), 1);
    const std::size_t columns = std::bit_ceil(static_cast<std::size_t>(std::sqrt(count)));
    built.sheet = image::Image{image::check_size(
        columns * static_cast<unsigned>(width),
        image::ceil_div(count, columns) * static_cast<unsigned>(height), *where_)};
    built.attributes.resize(used.size());
    for (std::size_t i = 0; i < used.size(); ++i) {
      std::vector<const Stack*> from_top;
      for (auto next = used[i]; next != 0; next = stacks_[next].below) {
        from_top.push_back(&stacks_[next]);
      }
      const Point corner{static_cast<int>(i % columns) * width,
                         static_cast<int>(i / columns) * height};
      for (; !from_top.empty(); from_top.pop_back()) {
        const Stack& piece = *from_top.back();
        draw_piece(piece, corner, built.sheet);
        if (piece.columns_away == 0 && piece.rows_away == 0) {
          built.attributes[i] = tiles_[piece.tile].attributes;
        }
      }
    }
  }

  void draw_piece(const Stack& piece, Point corner, image::Image& sheet) const {
    const map::Tile& tile = tiles_[piece.tile];
    const Point away{piece.columns_away * grid_.cell.width, piece.rows_away * grid_.cell.height};
    const Rect box = box_of(piece.tile, piece.flips).moved(corner - away);
    const Rect target = intersection(box, Rect::at(corner, grid_.cell));
    for (int y = target.y; y < target.bottom(); ++y) {
      for (int x = target.x; x < target.right(); ++x) {
        Point from{(piece.flips & map::flip_horizontal) != 0 ? box.right() - 1 - x : x - box.x,
                   (piece.flips & map::flip_vertical) != 0 ? box.bottom() - 1 - y : y - box.y};
        if ((piece.flips & map::flip_transpose) != 0) std::swap(from.x, from.y);
        from = from + tile.source.origin();
        if (!tile.sheet->bounds().contains(from)) continue;
        sheet.at(x, y) = blend(tile.sheet->at(from.x, from.y), sheet.at(x, y));
      }
    }
  }

  std::span<const map::Cell> cells_;
  Size size_;
  std::span<const map::Tile> tiles_;
  map::Grid grid_;
  const Location* where_;
  map::Flips kept_flips_ = 0;
  std::vector<Stack> stacks_{Stack{}};
  TextIndex numbers_;
  /// The stack of each cell.
  std::vector<std::uint32_t> shown_ = std::vector<std::uint32_t>(cells_.size());
};

}  // namespace

std::optional<BuiltSheet> build_sheet(std::span<const map::Cell> cells, Size size,
                                      std::span<const map::Tile> tiles, const map::Grid& grid,
                                      const Location& where) {
  return SheetBuilder{cells, size, tiles, grid, where}.build();
}

}  // namespace edkit::bridge

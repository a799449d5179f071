#include "edkit/inspect/tile_grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace edkit::inspect {
namespace {

/// A layer that stores every cell of a rectangle at 0, 0.
class FiniteGrid : public TileGrid {
 public:
  explicit FiniteGrid(image::Size size) : size_(size) {}

  std::vector<Strip> strips() const override {
    std::vector<Strip> rows;
    rows.reserve(static_cast<std::size_t>(size_.height));
    for (int y = 0; y < size_.height; ++y) rows.push_back({y, 0, size_.width});
    return rows;
  }

 private:
  /// `row` lies in the layer, and has as many cells as `tiles`.
  virtual void fill_inside(image::Rect row, std::span<Tile> tiles) const = 0;

  void fill(Strip strip, std::span<Tile> tiles) const override {
    const image::Rect row = intersection(image::Rect::at({}, size_),
                                         {strip.left, strip.y, strip.right - strip.left, 1});
    if (row.empty()) return;
    fill_inside(row,
                tiles.subspan(static_cast<std::size_t>(row.x - strip.left), row.size().area()));
  }

  image::Size size_;
};

class DecodedGrid final : public FiniteGrid {
 public:
  explicit DecodedGrid(std::shared_ptr<const map::CellSource> cells)
      : FiniteGrid(cells->size()), cells_(std::move(cells)) {}

 private:
  void fill_inside(image::Rect row, std::span<Tile> tiles) const override {
    std::vector<map::Cell> cells(tiles.size());
    cells_->read(row, cells);
    std::ranges::transform(cells, tiles.begin(), [](map::Cell cell) {
      return cell.empty() ? Tile{} : Tile{.number = cell.tile(), .flips = cell.flips()};
    });
  }

  std::shared_ptr<const map::CellSource> cells_;
};

class StoredGrid final : public FiniteGrid {
 public:
  explicit StoredGrid(map::StmWords stored)
      : FiniteGrid(stored.size()), stored_(std::move(stored)) {}

 private:
  void fill_inside(image::Rect row, std::span<Tile> tiles) const override {
    const std::vector<map::StmWord> words = stored_.row(row.y);
    std::ranges::transform(std::span{words}.subspan(static_cast<std::size_t>(row.x), tiles.size()),
                           tiles.begin(), [](map::StmWord word) {
                             if (word.empty()) return Tile{};
                             const auto bytes =
                                 static_cast<std::uint16_t>(word.third << 8 | word.fourth);
                             return Tile{.number = word.index, .flip_bytes = bytes};
                           });
  }

  map::StmWords stored_;
};

class TiledGrid final : public TileGrid {
 public:
  TiledGrid(std::shared_ptr<const NamedDocument> map, const tiled::Layer& layer)
      : map_(std::move(map)), cells_(layer.cells) {}

  std::vector<Strip> strips() const override {
    std::vector<Strip> runs;
    cells_->for_each_run(
        cells_->bounds(), [&](image::Point first, std::span<const tiled::Gid> gids) {
          runs.push_back({first.y, first.x, first.x + static_cast<int>(gids.size())});
        });
    return merged(std::move(runs));
  }

  std::span<const std::string> sheets() const override { return map_->sheets; }

 private:
  void fill(Strip strip, std::span<Tile> tiles) const override {
    const image::Rect row{strip.left, strip.y, strip.right - strip.left, 1};
    cells_->for_each_run(row, [&](image::Point first, std::span<const tiled::Gid> gids) {
      for (auto tile = tiles.begin() + (first.x - strip.left); const tiled::Gid gid : gids) {
        if (const auto found = gid != 0 ? map_->document.tile_of(gid) : std::nullopt) {
          *tile = {found->id, static_cast<std::uint32_t>(found->tileset), found->flips};
        }
        ++tile;
      }
    });
  }

  std::shared_ptr<const NamedDocument> map_;
  std::shared_ptr<const tiled::Cells> cells_;
};

}  // namespace

std::vector<Strip> merged(std::vector<Strip> strips) {
  std::ranges::sort(strips);
  std::vector<Strip> joined;
  for (const Strip& strip : strips) {
    if (!joined.empty() && joined.back().y == strip.y && joined.back().right >= strip.left) {
      joined.back().right = std::max(joined.back().right, strip.right);
    } else {
      joined.push_back(strip);
    }
  }
  return joined;
}

std::string tile_text(const Tile& tile, std::string_view sheet) {
  if (tile.empty()) return ".";
  std::string text = std::to_string(tile.number);
  if (!sheet.empty()) text = fmt::format("{}:{}", sheet, text);
  if (tile.flip_bytes != 0) text += fmt::format("/{:04X}", tile.flip_bytes);
  // In the order of the bits of `map::Flips`.
  constexpr std::string_view letters = "hvdrR";
  for (std::size_t bit = 0; bit < letters.size(); ++bit) {
    if ((tile.flips >> bit & 1) != 0) text += letters[bit];
  }
  return text;
}

std::vector<Tile> TileGrid::read(Strip strip) const {
  std::vector<Tile> tiles(static_cast<std::size_t>(strip.right - strip.left));
  fill(strip, tiles);
  return tiles;
}

std::span<const std::string> TileGrid::sheets() const {
  static const std::string nameless;
  return {&nameless, 1};
}

std::shared_ptr<const TileGrid> grid_of(std::shared_ptr<const map::CellSource> cells) {
  return std::make_shared<DecodedGrid>(std::move(cells));
}

std::shared_ptr<const TileGrid> grid_of(map::StmWords stored) {
  return std::make_shared<StoredGrid>(std::move(stored));
}

std::shared_ptr<const TileGrid> grid_of(std::shared_ptr<const NamedDocument> map,
                                        const tiled::Layer& layer) {
  return std::make_shared<TiledGrid>(std::move(map), layer);
}

}  // namespace edkit::inspect

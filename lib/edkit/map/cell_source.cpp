#include "edkit/map/cell_source.hpp"

#include <algorithm>
#include <utility>

namespace edkit::map {
namespace {

class StoredCells final : public CellSource {
 public:
  StoredCells(image::Size size, std::vector<Cell> cells) : size_(size), cells_(std::move(cells)) {}

  image::Size size() const override { return size_; }

  void read(image::Rect area, std::span<Cell> into) const override {
    auto out = into.begin();
    for (std::ptrdiff_t row = area.y; row < area.bottom(); ++row) {
      out = std::copy_n(cells_.begin() + (row * size_.width) + area.x, area.width, out);
    }
  }

 private:
  image::Size size_;
  std::vector<Cell> cells_;
};

class ReplacedCells final : public CellSource {
 public:
  ReplacedCells(std::shared_ptr<const CellSource> cells,
                std::shared_ptr<const std::vector<Cell>> table, bool keeps_flips)
      : cells_(std::move(cells)), table_(std::move(table)), keeps_flips_(keeps_flips) {}

  image::Size size() const override { return cells_->size(); }
  std::vector<image::Rect> blocks() const override { return cells_->blocks(); }

  void read(image::Rect area, std::span<Cell> into) const override {
    cells_->read(area, into);
    for (Cell& cell : into) {
      if (!cell.empty()) cell = replace_tile(keeps_flips_ ? cell : Cell{cell.tile()}, *table_);
    }
  }

 private:
  std::shared_ptr<const CellSource> cells_;
  std::shared_ptr<const std::vector<Cell>> table_;
  bool keeps_flips_;
};

}  // namespace

std::vector<Cell> CellSource::read_all() const {
  std::vector<Cell> cells(size().area());
  read(image::Rect::at({}, size()), cells);
  return cells;
}

std::shared_ptr<const CellSource> cells_in_memory(image::Size size, std::vector<Cell> cells) {
  return std::make_shared<StoredCells>(size, std::move(cells));
}

std::shared_ptr<const CellSource> replace_tiles(std::shared_ptr<const CellSource> cells,
                                                std::shared_ptr<const std::vector<Cell>> table,
                                                bool keeps_flips) {
  return std::make_shared<ReplacedCells>(std::move(cells), std::move(table), keeps_flips);
}

}  // namespace edkit::map

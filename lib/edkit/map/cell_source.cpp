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

}  // namespace

std::vector<Cell> CellSource::read_all() const {
  std::vector<Cell> cells(size().area());
  read(image::Rect::at({}, size()), cells);
  return cells;
}

std::shared_ptr<const CellSource> cells_in_memory(image::Size size, std::vector<Cell> cells) {
  return std::make_shared<StoredCells>(size, std::move(cells));
}

}  // namespace edkit::map

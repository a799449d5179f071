#include "edkit/tiled/cells.hpp"

#include <algorithm>

namespace edkit::tiled {

Cells::Cells(image::Rect area, std::vector<Gid> gids) : block_size_(area.size()), bounds_(area) {
  blocks_.emplace(std::pair{area.y, area.x}, std::move(gids));
}

void Cells::paste(image::Rect area, std::span<const Gid> gids) {
  const auto block_start = [](int at) { return image::floor_div(at, block_side) * block_side; };
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right();) {
      const image::Point corner{block_start(x), block_start(y)};
      const int end = std::min(corner.x + block_side, area.right());
      const auto run = gids.first(static_cast<std::size_t>(end - x));
      if (std::ranges::any_of(run, [](Gid gid) { return (gid & gid_number) != 0; })) {
        auto& block = blocks_[{corner.y, corner.x}];
        block.resize(block_size_.area());
        std::ranges::copy(run, &block[index_of(image::Point{x, y} - corner)]);
        bounds_ = enclosing(bounds_, image::Rect::at(corner, block_size_));
      }
      gids = gids.subspan(run.size());
      x = end;
    }
  }
}

std::vector<Gid> Cells::read(image::Rect area) const {
  std::vector<Gid> gids(area.size().area());
  for_each_run(area, [&](image::Point first, std::span<const Gid> run) {
    const auto [x, y] = first - area.origin();
    std::ranges::copy(run, gids.begin() + (std::ptrdiff_t{y} * area.width) + x);
  });
  return gids;
}

}  // namespace edkit::tiled

#include "edkit/tiled/cells.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

namespace edkit::tiled {

TEST_CASE("the runs in an area are the cells that were pasted there") {
  CHECK(rc::check([] {
    const auto coordinate = [] { return *rc::gen::resize(100, rc::gen::inRange(-70, 70)); };
    const image::Rect area{coordinate(), coordinate(), 71 + coordinate(), 71 + coordinate()};
    Cells cells;
    std::map<std::pair<int, int>, Gid> expected;
    for (Gid gid = 1; gid <= 40; ++gid) {
      const image::Point place{coordinate(), coordinate()};
      cells.paste(image::Rect::at(place, {1, 1}), {&gid, 1});
      if (area.contains(place)) expected[{place.x, place.y}] = gid;
    }
    std::map<std::pair<int, int>, Gid> found;
    cells.for_each_run(area, [&](image::Point place, std::span<const Gid> run) {
      for (const Gid gid : run) {
        if (gid != 0) found[{place.x, place.y}] = gid;
        ++place.x;
      }
    });
    RC_ASSERT(found == expected);
  }));
}

}  // namespace edkit::tiled

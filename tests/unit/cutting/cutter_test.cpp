#include "edkit/cutting/cutter.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <set>

#include "edkit/base/memory_disk.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/image/png_writer.hpp"

namespace edkit::cutting {
namespace {

constexpr image::Size pair_tile{2, 1};

image::Rgba grey(int level) {
  const auto value = static_cast<std::uint8_t>(level);
  return {value, value, value, 255};
}

/// Cuts a row of grey pixels into pairs.
Result cut_row(const std::vector<int>& levels, const Options& options, MemoryDisk& disk) {
  image::Image picture{{static_cast<int>(levels.size()), 1}};
  for (int x = 0; const int level : levels) picture.at(x++, 0) = grey(level);
  const Path file = "in.png";
  disk.put(file, image::encode_png(picture));
  Files files{disk};
  Diagnostics diagnostics;
  return cut({&file, 1}, options, files, diagnostics).value();
}

std::vector<int> some_pairs() {
  return *rc::gen::container<std::vector<int>>(2 * *rc::gen::inRange<std::size_t>(1, 40),
                                               rc::gen::inRange(0, 4));
}

}  // namespace

TEST_CASE("a map draws its picture from a sheet without mirror images") {
  CHECK(rc::check([] {
    const std::vector<int> levels = some_pairs();
    MemoryDisk disk;
    const Result result =
        cut_row(levels, {.tile = pair_tile, .flips = map::flip_horizontal, .columns = 1}, disk);
    const image::Image sheet = image::decode(result.sheet, {});
    std::set<std::pair<int, int>> different;
    for (std::size_t x = 0; x < levels.size(); ++x) {
      const map::Cell cell = result.maps.at(0).cells.at(x / 2);
      const auto column = static_cast<int>((x % 2) ^ (cell.flips() & map::flip_horizontal));
      RC_ASSERT(sheet.at(column, static_cast<int>(cell.tile())) == grey(levels[x]));
      different.insert(std::minmax(levels[x], levels[x ^ 1U]));
    }
    RC_ASSERT(result.tile_count == different.size());
  }));
}

TEST_CASE("a base keeps the numbers of its tiles") {
  CHECK(rc::check([] {
    const std::vector<int> first = some_pairs();
    MemoryDisk disk;
    const Result alone = cut_row(first, {.tile = pair_tile, .columns = 1}, disk);
    disk.put("base.png", alone.sheet);
    disk.put("base.png",
             cut_row(some_pairs(), {.tile = pair_tile, .base = "base.png"}, disk).sheet);
    const Result again = cut_row(first, {.tile = pair_tile, .base = "base.png"}, disk);
    RC_ASSERT(again.tile_count == again.base_count);
    RC_ASSERT(again.maps.at(0).cells == alone.maps.at(0).cells);
  }));
}

}  // namespace edkit::cutting

#include "edkit/map/stm.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "edkit/base/memory_disk.hpp"
#include "failure.hpp"

namespace edkit::map {
namespace {

constexpr Flips both = flip_horizontal | flip_vertical;

Bytes one_row(std::initializer_list<std::uint32_t> words) {
  Bytes bytes{'S', 'T', 'M', 'P', static_cast<std::uint8_t>(words.size()), 0, 1, 0};
  for (const std::uint32_t word : words) append_le32(bytes, word);
  return bytes;
}

struct StmReading {
  std::shared_ptr<const CellSource> open(ByteView bytes, const StmOptions& options = {}) {
    disk.put("m.stm", bytes);
    return open_stm(files, "m.stm", options, diagnostics);
  }
  std::vector<Cell> cells(ByteView bytes, const StmOptions& options = {}) {
    return open(bytes, options)->read_all();
  }
  Diagnostic failure(ByteView bytes) {
    return test::failure_of([&] { open(bytes); });
  }

  MemoryDisk disk;
  Files files{disk};
  Diagnostics diagnostics;
};

}  // namespace

TEST_CASE_FIXTURE(StmReading, "the two programs read the flip bytes differently") {
  const Bytes bytes =
      one_row({0x00010007, 0x01000007, 0x01010007, 0x02000007, 0x03000007, 0xFFFFFFFF});
  CHECK(cells(bytes, {StmFlips::promotion}) ==
        std::vector{Cell{7, flip_horizontal}, Cell{7, flip_vertical}, Cell{7, both},
                    Cell{7, flip_vertical}, Cell{7, flip_vertical}, Cell{}});
  CHECK(cells(bytes, {StmFlips::vfxland}) ==
        std::vector{Cell{7}, Cell{7, flip_horizontal}, Cell{7, flip_horizontal},
                    Cell{7, flip_vertical}, Cell{7, both}, Cell{}});
  CHECK(diagnostics.all().empty());
}

TEST_CASE_FIXTURE(StmReading, "the cells decide the reading, or the map is refused") {
  CHECK(cells(one_row({0x01000000, 0x00010000}))[0] == Cell{0, flip_vertical});
  CHECK(cells(one_row({0x01000000, 0x00010000, 0x02000000}))[0] == Cell{0, flip_horizontal});
  CHECK(cells(one_row({0x01000000, 0xFFFFFFFF}))[0] == Cell{0, flip_horizontal});
  CHECK(cells(one_row({0xFFFF}))[0] == Cell{65535});

  const Diagnostic refusal = failure(one_row({5, 0x01000000, 0x01010000}));
  CHECK(refusal.id == "ambiguous-flips");
  CHECK(refusal.location.offset == 12);
}

TEST_CASE_FIXTURE(StmReading, "cells that draw nothing, lost flips and spare bytes get a warning") {
  Bytes bytes = one_row({2, 0xFFFFFFFF, 3, 0x00010001, 0x57575757});
  bytes.push_back(0);
  CHECK(cells(bytes, {StmFlips::vfxland, true, {10, 3}}) ==
        std::vector{Cell{12}, Cell{}, Cell{}, Cell{11}, Cell{}});
  REQUIRE(diagnostics.all().size() == 3);
  CHECK(diagnostics.all()[0].message ==
        "tile 3 is beyond the sheet's 3 tiles, and draws nothing (2 cells, from column 2, row 0)");
  CHECK(diagnostics.all()[1].id == "lost-flip");
  CHECK(diagnostics.all()[2].id == "trailing-bytes");
}

TEST_CASE_FIXTURE(StmReading, "a file that is no whole map is refused with the cause") {
  using namespace std::string_view_literals;
  CHECK(failure({}).id == "stm-signature");
  CHECK(failure(bytes_of("song name, 20 bytes.!Scream!\x1A")).message ==
        "this is a Scream Tracker music module, not a tile map");
  CHECK(failure(bytes_of("STMP\1"sv)).id == "truncated");
  CHECK(failure(bytes_of("STMP\0\0\1\0"sv)).id == "stm-size");
  CHECK(failure(bytes_of("STMP\2\0\1\0\0\0\0\0"sv)).message ==
        "the map is cut short: 2 x 1 cells need 16 bytes, not 12");
  CHECK(failure(bytes_of("STMP\xFF\xFF\xFF\xFF"sv)).id == "limit");
}

TEST_CASE("any part of a written map reads back, in either encoding") {
  CHECK(rc::check([](bool promotion) {
    const image::Size size{*rc::gen::inRange(1, 9), *rc::gen::inRange(1, 9)};
    std::vector<Cell> cells(size.area());
    for (Cell& cell : cells) {
      const auto flips = *rc::gen::inRange<Flips>(0, 5);
      if (flips <= both) cell = Cell{*rc::gen::arbitrary<std::uint16_t>(), flips};
    }
    const auto written = cells_in_memory(size, cells);
    const StmFlips flips = promotion ? StmFlips::promotion : StmFlips::vfxland;
    const auto read = StmReading{}.open(encode_stm(*written, flips), {flips});
    RC_ASSERT(read->read_all() == cells);

    const auto part =
        image::Rect::from_edges(*rc::gen::inRange(0, size.width), *rc::gen::inRange(0, size.height),
                                size.width, size.height);
    std::vector<Cell> expected(part.size().area());
    std::vector<Cell> found(expected.size());
    written->read(part, expected);
    read->read(part, found);
    RC_ASSERT(found == expected);
    RC_ASSERT(found.back() == cells.back());
  }));
}

TEST_CASE_FIXTURE(StmReading, "tile attributes go to the tiles of their sheet") {
  CHECK(attributes_path("art/cave.tiles.png") == "art/cave.tiles.tad");
  disk.put("t.tad", Bytes{1, 0, 0, 0, 0, 1, 0, 0, 9, 0, 0, 0});
  std::vector<Tile> tiles(4);
  set_attributes(read_tile_attributes(files, "t.tad"), {1, 2}, tiles);
  CHECK(tiles[1].attributes == 1);
  CHECK(tiles[2].attributes == 256);
  CHECK(tiles[3].attributes == 0);

  disk.put("cut.tad", Bytes{1, 0});
  CHECK(test::failure_of([&] { read_tile_attributes(files, "cut.tad"); }).id == "truncated");
}

}  // namespace edkit::map

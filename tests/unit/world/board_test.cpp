#include "edkit/superzz/world/board.hpp"

#include <doctest/doctest.h>

#include <initializer_list>
#include <utility>

#include "edkit/superzz/world/appearance.hpp"
#include "edkit/superzz/world/display.hpp"
#include "failure.hpp"

namespace edkit::world {
namespace {

/// A board of 1 x 1 with no stats, up to its tiles; and tiles that are all zero.
const Bytes bare_header{0x00, 0x02, 0, 0, 0, 0, 0, 0};
const Bytes zero_tiles{3, 3, 3};

Bytes joined(std::initializer_list<Bytes> parts) {
  Bytes whole;
  for (const Bytes& part : parts) append(whole, part);
  return whole;
}

LumpFile world_of(std::initializer_list<std::pair<std::string_view, Bytes>> lumps) {
  Bytes file;
  for (const auto& [name, bytes] : lumps) append_lump(file, name, bytes);
  return {"game.sz0", file};
}

/// The padding puts the board's first byte at offset 100.
Board board_from(const Bytes& bytes) {
  return read_board(world_of({{"PAD", Bytes(79)}, {"002A.BRD", bytes}}), 0x2A);
}

Diagnostic board_failure(const Bytes& bytes) {
  return test::failure_of([&] { board_from(bytes); });
}

/// How an element looks at 1, 1, among tiles whose every byte differs.
Look look_of(Element element) {
  Elements elements;
  for (std::uint8_t i = 0; i < 128; ++i) elements.appearance_map[i] = 128 + i;
  elements.animations[1] = {0b0110, {0, 0, 0, 2}};
  elements.by_kind[1] = std::move(element);
  elements.by_kind[2] = {"Below", 0, 'u'};
  Board board{Layers{{2, 2}}};
  board.stats[0].misc = {0x141, 0x142, 0x143};
  board.tiles.at(Layer::under, {1, 1}) = {2, 0x21, 20};
  board.tiles.at(Layer::main, {1, 1}) = {1, 0x03, 0b0110, 1};
  board.tiles.at(Layer::overlay, {1, 1}) = {3, 0x45, 40};
  return look_at(board, {1, 1}, elements);
}

}  // namespace

TEST_CASE("a board's optional fields are read in their order") {
  const Board board = board_from(joined({
      {0x3A, 0x0B, 0x01, 0x02, 7, 0, 11, 0, 13, 0, 1, 0, 1, 0, 9, 0, 1},  // header
      {1, 0x22, 'P', 'Q'},                                                // a property
      {0x75, 5, 0, 2, 0, '@', 'x', 4, 0, 0, 0x24, 1, 2, 0},               // a stat
      {0xFF, 0, 1, 0, 0, 6, 0, 0x43, 8, 0x31, 1, 2, 2, 3, 3},             // a record, with extras
      {0x24, 0},                                                          // one to its west
      zero_tiles,
  }));
  CHECK(board.flags == 0x0201);
  CHECK(board.screen == 7);
  CHECK(board.exits == std::array<std::uint16_t, 4>{0, 11, 0, 13});
  CHECK(board.user_data == 9);
  CHECK(board.properties.at(0).data == Bytes{'P', 'Q'});
  CHECK(board.stats ==
        std::vector{Stat{4, {0, 5, 0}, "@x", {{256, 0, 6, 8, 0x43}, {255, 0, 6, 8, 0x43}}}});
}

TEST_CASE("a saved game's board says which tiles have a stat") {
  const Board board = board_from({0x00, 0x82, 0, 0, 0, 0, 0, 0, /* grid */ 0, 1, 0, 7, 3, 3, 3});
  CHECK(board.tiles.at(Layer::main, {}) == Tile{});
  CHECK(board.tiles.at(Layer::overlay, {}) == Tile{1, 0, 0, 7});
}

TEST_CASE("a board that does not add up is refused, with its name and the offset") {
  const Bytes whole = joined({bare_header, zero_tiles});
  CHECK(board_from(whole).stats.empty());
  for (Bytes cut = whole; !cut.empty();) {
    cut.pop_back();
    CHECK(board_failure(cut).id == "truncated");
  }
  const Diagnostic surplus = board_failure(joined({whole, {0, 0}}));
  CHECK(surplus.message == "the 002A.BRD lump has 2 bytes after its last tile");
  CHECK(surplus.location.offset == 111);

  CHECK(board_failure({0x40, 0x02}).location.offset == 100);
  CHECK(board_failure({0x10, 0, 0, 0, 0, 0, 0, 9, 0}).location.offset == 105);
  CHECK(board_failure({0x10, 0, 0, 0, 0, 1, 4, 0, 4}).id == "bad-board");
  CHECK(board_failure({0, 2, 0, 0, 0, 0, 0, 1, 0, 1, 1, 0, 0x0D, 0}).location.offset == 112);
}

TEST_CASE("zones may follow the tiles") {
  Bytes bytes = joined({bare_header, zero_tiles, {0, 0, 0, 0}});
  bytes[0] = 0x80;
  CHECK(board_from(bytes).tiles.size() == Size{1, 1});
}

TEST_CASE("boards are found by number, except in a prototype") {
  const Bytes board = joined({bare_header, zero_tiles});
  const LumpFile world =
      world_of({{"!SZ0", {1}}, {"START", {1, 0, 3, 0}}, {"0002.BRD", board}, {"002A.BRD", board}});
  CHECK(read_board(world, 42).tiles.size() == Size{1, 1});
  CHECK(starting_board(world) == 3);
  CHECK(test::failure_of([&] { read_board(world, 3); }).message ==
        "'game.sz0' has no board 3; it has 2 boards, numbered from 2 to 42");
  const LumpFile prototype = world_of({{"START", {1, 0}}, {"0002.BRD", board}});
  CHECK(test::failure_of([&] { read_board(prototype, 2); }).id == "bad-board");
}

TEST_CASE("each appearance gives its character") {
  CHECK(look_of({"E", 0, 'f'}).character == 'f');
  CHECK(look_of({"E", 1, 253}).character == 3);
  CHECK(look_of({"E", 2}).character == 40);
  CHECK(look_of({"E", 3}) == Look{'u', 0x03});
  CHECK(look_of({"E", 4}).character == 177);
  CHECK(look_of({"E", 5}).character == 0x41);
  CHECK(look_of({"E", 7}).character == 0x43);
  CHECK(look_of({"E", 8, 0x21}).character == 128 + 0x20 + 2 + 4);
  CHECK(look_of({"E", 9, 0x11}).character == 128 + 0x10 + 2);
  CHECK(look_of({"E", 0x29, 0x91}).character == 128 + 0x10 + 3 + 2);
}

TEST_CASE("attributes choose a tile's colour") {
  CHECK(look_of({"E", 0, 0, 0x040}).color == 0x45);
  CHECK(look_of({"E", 0, 0, 0x080}).color == 0x21);
  CHECK(look_of({"E", 0, 0, 0x0C0}).color == 0x01);
  CHECK(look_of({"E", 0, 0, 0x400}).color == 0x23);
  CHECK(look_of({"E", 0, 0, 0x440}).color == 0x45);
}

TEST_CASE("a world's font and palette give way to the board's") {
  Bytes levels(48, 63);
  levels[1] = 21;
  const LumpFile world = world_of({
      {"GENERAL.DER",
       {0x30, 0x81, 14, 0x31, 0, 0x31, 1, 9, 0xA1, 7, 0x1A, 1, 'F', 0x1A, 2, 'p', '1'}},
      {"F.CHR", Bytes(3584, 0xF0)},
      {"P1.PAL", levels},
      {"P2.PAL", Bytes(16, 0b010'100)},
  });
  Diagnostics diagnostics;
  CHECK(read_display(world, {}, diagnostics).palette[0] == image::Rgba{255, 85, 255, 255});

  const Board board{.properties = {{0x22, {'P', '2'}}, {0x1F, Bytes(15, 7)}}};
  const Display display = read_display(world, board, diagnostics);
  CHECK(display.palette[9] == image::Rgba{170, 85, 0, 255});
  CHECK(display.characters.at(7)[13] == 7);
  CHECK(display.characters.at(8)[0] == 0xF0);
  CHECK(diagnostics.all().empty());

  const Board lacking{.properties = {{0x11, {'G'}}}};
  CHECK(read_display(world, lacking, diagnostics).characters.size() == 256);
  CHECK(diagnostics.all().at(0).id == "bad-display");
}

}  // namespace edkit::world

#include "edkit/world/appearance.hpp"
#include "edkit/world/board_reader.hpp"
#include "edkit/world/display.hpp"

namespace {

using namespace edkit;

/// The same bytes serve as the board and as the world's GENERAL.DER.
world::LumpFile world_from(ByteView bytes) {
  Bytes file;
  world::append_lump(file, "0000.BRD", bytes);
  world::append_lump(file, "GENERAL.DER", bytes);
  world::append_lump(file, "A.PAL", Bytes(16));
  return {"fuzz.sz0", file};
}

/// Element k has the major code k, so that every appearance is among them.
world::Elements varied_elements() {
  world::Elements elements;
  for (std::uint32_t kind = 0; kind < world::Elements::count; ++kind) {
    elements.by_kind[kind] = {"", std::uint8_t(kind), std::uint8_t(kind * 37), kind * 0x01010141};
  }
  return elements;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const world::Elements elements = varied_elements();
  const world::LumpFile file = world_from({data, size});
  Diagnostics diagnostics;
  read_display(file, {}, diagnostics);
  try {
    const world::Board board = read_board(file, 0);
    read_display(file, board, diagnostics);
    world::for_each_position(intersection(board.tiles.bounds(), {0, 0, 80, 25}),
                             [&](world::Point position) { look_at(board, position, elements); });
  } catch (const InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}

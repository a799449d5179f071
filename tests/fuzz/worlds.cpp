#include <cstdlib>
#include <set>

#include "edkit/superzz/tables/text/text.hpp"
#include "edkit/superzz/world/appearance.hpp"
#include "edkit/superzz/world/board.hpp"
#include "edkit/superzz/world/display.hpp"
#include "edkit/superzz/world/image.hpp"
#include "targets.hpp"

namespace edkit::fuzz {
namespace {

/// Whether an assembler could have written the image: it stores each string once, and cannot be
/// made to write a last run that holds only the zero at $FFFF.
bool has_source(const world::Image& image) {
  std::set<std::string_view> strings;
  for (std::size_t number = 0; number < image.strings.size(); ++number) {
    if (!strings.insert(image.strings[number]).second) return false;
  }
  return image.end < world::memory_cells || image.cells.back() != 0;
}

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

void fuzz_lumps(ByteView input) {
  const world::LumpFile file{"fuzz.sz0", {input.begin(), input.end()}};
  Diagnostics diagnostics;
  tables::disassemble(file, nullptr, diagnostics);
  // The only finding is that the source does not give these lumps back.
  if (!diagnostics.all().empty() && has_source(read_editor_image(file))) std::abort();
}

void fuzz_board(ByteView input) {
  static const world::Elements elements = varied_elements();
  const world::LumpFile file = world_from(input);
  Diagnostics diagnostics;
  read_display(file, {}, diagnostics);
  const world::Board board = read_board(file, 0);
  read_display(file, board, diagnostics);
  world::for_each_position(intersection(board.tiles.bounds(), {0, 0, 80, 25}),
                           [&](world::Point position) { look_at(board, position, elements); });
}

}  // namespace edkit::fuzz

#include "edkit/map/stm.hpp"

#include <cstdlib>

#include "edkit/base/memory_disk.hpp"
#include "edkit/render/render.hpp"

namespace {

using namespace edkit;

/// Opaque tiles, and then some with clear and translucent pixels.
std::shared_ptr<const image::Image> make_sheet() {
  auto sheet = std::make_shared<image::Image>(image::Size{64, 100});
  for (unsigned index = 0; image::Rgba & pixel : sheet->pixels()) {
    const auto shade = static_cast<std::uint8_t>(index / 5);
    if (index < 4096 || index % 32 > 8)
      pixel = {shade, 0, 0, index < 6000 ? std::uint8_t{255} : shade};
    ++index;
  }
  return sheet;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  MemoryDisk disk;
  disk.put("in.stm", ByteView{data, size});
  Files files{disk};
  Diagnostics diagnostics;
  try {
    // Large tiles take even a small map down the map-driven path.
    map::Map map{.grid = {{32, 32}}};
    const map::TileRange tiles = map::cut_sheet(make_sheet(), map.grid.cell, 8, map.tiles);
    const auto cells = map::open_stm(files, "in.stm", {.tiles = tiles}, diagnostics);
    map.bounds = {0, 0, cells->size().width * 32, cells->size().height * 32};
    map.layers.push_back({"layer", map::TileLayer{map.grid, cells}});
    render::write_png(std::move(map), {}, {}, *files.create("out.png"), diagnostics);

    disk.put("again.stm", map::encode_stm(*cells, map::StmFlips::vfxland));
    const auto again = map::open_stm(files, "again.stm", {map::StmFlips::vfxland}, diagnostics);
    if (again->read_all() != cells->read_all()) std::abort();
  } catch (const InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}

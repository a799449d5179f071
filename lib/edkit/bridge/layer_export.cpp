#include <algorithm>

#include "edkit/base/limits.hpp"
#include "edkit/bridge/export.hpp"
#include "edkit/scene/assets.hpp"

namespace edkit::bridge {
namespace {

using image::Size;

struct LayerCells {
  Size size;
  std::vector<map::Cell> cells;

  map::Cell& at(int x, int y) {
    return cells[Size{size.width, y}.area() + static_cast<unsigned>(x)];
  }
};

/// A cell past the end of its sheet draws nothing, and in Tiled it would be a tile of the next
/// tileset. This empties such cells, and lists them in runs: column, row, count, tile and flips.
std::vector<std::int64_t> remove_strays(LayerCells& layer, std::uint32_t tile_count) {
  std::vector<std::int64_t> runs;
  for (int y = 0; y < layer.size.height; ++y) {
    for (int x = 0; x < layer.size.width; ++x) {
      const map::Cell cell = layer.at(x, y);
      if (cell.empty() || cell.tile() < tile_count) continue;
      int end = x;
      while (end < layer.size.width && layer.at(end, y) == cell) layer.at(end++, y) = {};
      runs.insert(runs.end(), {x, y, end - x, cell.tile(), cell.flips()});
    }
  }
  return runs;
}

void add_cells(LayerCells& layer, Size size, tiled::Gid first_gid, tiled::Element& element) {
  std::string& csv = element.set("width", size.width)
                         .set("height", size.height)
                         .add("data")
                         .set("encoding", "csv")
                         .text;
  const image::Rect stored = image::Rect::at({}, layer.size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      csv += std::to_string(stored.contains({x, y}) ? gid_of(layer.at(x, y), first_gid) : 0);
      csv += ',';
    }
  }
  csv.pop_back();
}

void add_tile_objects(LayerCells& layer, Size tile, tiled::Gid first_gid, std::int64_t& next_id,
                      tiled::Element& element) {
  element.set("draworder", "index");
  for (int y = 0; y < layer.size.height; ++y) {
    for (int x = 0; x < layer.size.width; ++x) {
      if (layer.at(x, y).empty()) continue;
      element.add("object")
          .set("id", next_id++)
          .set("gid", gid_of(layer.at(x, y), first_gid))
          .set("x", std::int64_t{x} * tile.width)
          .set("y", (std::int64_t{y} + 1) * tile.height)
          .set("width", tile.width)
          .set("height", tile.height);
    }
  }
}

tiled::Gid first_gid_for(const LayerCells& layer, const scene::Bitmap* sheet, Size tile,
                         TilesetExport& tilesets) {
  const map::Cell last = std::ranges::max(layer.cells, {}, &map::Cell::bits);
  return last.empty() ? 0 : tilesets.for_layer(*sheet, tile, last.tile());
}

}  // namespace

tiled::Element export_layer(const scene::Layer& layer, const scene::Scene& scene, MapGrid grid,
                            TilesetExport& tilesets, std::int64_t& next_object_id, Files& files,
                            Diagnostics& diagnostics) {
  const auto source = scene::read_cells(layer, files, {.warn_of_lost_flips = true}, diagnostics);
  const bool on_grid = layer.tile == grid.tile;
  // In Tiled a layer may be larger than the map, but some readers refuse a smaller layer.
  const Size size = enclosing(image::Rect::at({}, source->size()),
                              image::Rect::at({}, on_grid ? grid.cells : Size{}))
                        .size();
  const std::uint64_t most =
      on_grid ? limits::tiled_cells / scene.layers.size() : limits::tile_objects;
  if (size.area() > most) {
    throw InputError(scene.locate(layer.defined_at), "limit",
                     "layer {} would have {} cells in Tiled, past the limit of {}", layer.index,
                     size.area(), most);
  }
  LayerCells cells{source->size(), source->read_all()};
  const scene::Bitmap* sheet = scene.find_bitmap(layer.tileset);
  const bool has_sheet = sheet != nullptr && sheet->image.exists();
  const auto strays = remove_strays(cells, has_sheet ? tilesets.tile_count(*sheet, layer.tile) : 0);
  const tiled::Gid first_gid = first_gid_for(cells, sheet, layer.tile, tilesets);

  tiled::Element element{on_grid ? "layer" : "objectgroup"};
  element.set("name", Path{layer.map.path}.stem().string());
  if (layer.parallax.x != scene::unit_pair.x) element.set("parallaxx", layer.parallax.x.decimal());
  if (layer.parallax.y != scene::unit_pair.y) element.set("parallaxy", layer.parallax.y.decimal());
  if (on_grid) {
    add_cells(cells, size, first_gid, element);
  } else {
    add_tile_objects(cells, layer.tile, first_gid, next_object_id, element);
  }

  NoteWriter notes;
  notes.integer("index", layer.index);
  notes.text("map", layer.map.path);
  notes.text("tileset", layer.tileset);
  if (!on_grid) notes.integers("tile", {layer.tile.width, layer.tile.height});
  if (!on_grid || cells.size != grid.cells) {
    notes.integers("cells", {cells.size.width, cells.size.height});
  }
  if (layer.scroll != image::Point{}) notes.integers("scroll", {layer.scroll.x, layer.scroll.y});
  if (!strays.empty()) notes.integers("strays", strays);
  notes.attach_to(element);
  return element;
}

}  // namespace edkit::bridge

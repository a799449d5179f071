#include "edkit/ldtk/level.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "edkit/tiled/paths.hpp"

namespace edkit::ldtk {
namespace {

using map::Vector;
using tiled::Element;

/// With a larger grid, the height of an IntGrid layer's sheet could overflow an `int`.
constexpr int largest_grid = 16384;

int grid_size(Value layer) {
  return layer["__gridSize"].in_range(1, largest_grid);
}

Value tiles_of(Value layer) {
  return layer[layer["__type"].text() == "Tiles" ? "gridTiles" : "autoLayerTiles"];
}

/// A Tiled map has one grid. The grid of the layer with the most tiles leaves the fewest tiles off
/// the grid. A finer IntGrid layer wins, because each of its values needs a cell.
int map_grid_size(std::span<const Value> layers) {
  constexpr int usual = 16;
  if (layers.empty()) return usual;
  int side = grid_size(std::ranges::max(layers, {}, [](Value layer) {
    // The list is not parsed yet, but each tile is one object.
    return tiles_of(layer) ? std::ranges::count(tiles_of(layer).node()->whole().text(), '{') : 0;
  }));
  for (const Value layer : layers) {
    if (layer["__type"].text() == "IntGrid") side = std::min(side, grid_size(layer));
  }
  return side;
}

bool has_tiles(Value layer) {
  return layer["__type"].text() != "IntGrid" || layer["__tilesetDefUid"];
}

/// LDtk draws a layer only within its own bounds. A tile is cut only if the part beyond the
/// bounds would show in the level.
Element clipped(Value layer, std::string_view name, std::vector<tiled::PlacedTile> tiles,
                Reading& reading) {
  const image::Rect bounds{0, 0, reading.size.width - layer["pxOffsetX"].integer(0),
                           reading.size.height - layer["pxOffsetY"].integer(0)};
  const auto seen = image::Rect::at(
      {-layer["__pxTotalOffsetX"].integer(0), -layer["__pxTotalOffsetY"].integer(0)}, reading.size);
  for (tiled::PlacedTile& tile : tiles) {
    const auto box = image::Rect::at(tile.position, tile.source.size());
    const image::Rect kept = intersection(box, bounds);
    if (!kept.empty() && bounds.encloses(intersection(box, seen))) continue;
    const image::Point cut{
        (tile.flips & map::flip_horizontal) != 0 ? box.right() - kept.right() : kept.x - box.x,
        (tile.flips & map::flip_vertical) != 0 ? box.bottom() - kept.bottom() : kept.y - box.y};
    tile.source = image::Rect::at(tile.source.origin() + cut, kept.size());
    tile.position = kept.origin();
  }
  std::erase_if(tiles, [](const tiled::PlacedTile& tile) { return tile.source.empty(); });
  return reading.builder.layer_of(name, tiles);
}

std::vector<tiled::PlacedTile> placed_tiles(Value layer, Reading& reading) {
  const Value uid = layer["__tilesetDefUid"];
  const int grid = grid_size(layer);
  const bool is_automatic = layer["__type"].text() != "Tiles";
  const Value definition = reading.project.layers[layer["layerDefUid"]];
  const Vector pivot{std::clamp(definition["tilePivotX"].real(0), 0.0, 1.0),
                     std::clamp(definition["tilePivotY"].real(0), 0.0, 1.0)};
  std::vector<tiled::PlacedTile> placed;
  tiles_of(layer).for_each_tile([&](Value tile) {
    const auto sheet = uid ? tileset_sheet(uid, reading) : std::nullopt;
    if (!sheet) return;
    const image::Size size = reading.builder.sheet(*sheet).tile;
    // How far LDtk moves a tile of another size than its cell, along one axis. The two pivots
    // differ for the y of a hand-placed tile, where LDtk uses the cell's x pivot.
    const auto shift = [&](double cell_pivot, double tile_pivot, bool is_mirrored) {
      const int in_cell = static_cast<int>(std::floor((cell_pivot * grid) + 0.5));
      const int in_tile = is_automatic ? 0 : static_cast<int>(tile_pivot * size.width);
      return is_mirrored ? in_cell + in_tile + grid - size.width : in_cell - in_tile;
    };
    const auto flips = static_cast<map::Flips>(tile["f"].in_range(0, 3, 0));
    const image::Point moved{
        shift(pivot.x, pivot.x, (flips & map::flip_horizontal) != 0),
        shift(is_automatic ? pivot.y : pivot.x, pivot.y, (flips & map::flip_vertical) != 0)};
    placed.push_back({*sheet, image::Rect::at(tile["src"].point(), size),
                      tile["px"].point() + moved, flips, tile["a"].real(1)});
  });
  return placed;
}

Element value_layer(Value layer, std::string_view name, Reading& reading) {
  const int side = grid_size(layer);
  const int most = 2 * limits::tiled_coordinate / side;
  const image::Size cells{layer["__cWid"].in_range(1, most), layer["__cHei"].in_range(1, most)};
  std::vector<tiled::Gid> values = layer["intGridCsv"].cells(cells, limits::int_grid_value);
  if (std::ranges::max(values) == 0) return reading.builder.layer_of(name, {});
  const std::size_t sheet =
      value_sheet(reading.project.layers[layer["layerDefUid"]], side, values, reading.builder);
  std::vector<tiled::PlacedTile> placed;
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      const tiled::Gid value =
          values[image::Size{cells.width, y}.area() + static_cast<std::size_t>(x)];
      if (value == 0) continue;
      placed.push_back({sheet, reading.builder.sheet(sheet).rect_of(value), {x * side, y * side}});
    }
  }
  return clipped(layer, name, std::move(placed), reading);
}

void add_layer(Value layer, std::vector<Element>& made, Reading& reading) {
  const Value definition = reading.project.layers[layer["layerDefUid"]];
  const std::string_view name = layer["__identifier"].text();
  const bool is_entities = layer["__type"].text() == "Entities";
  const Vector parallax{std::clamp(definition["parallaxFactorX"].real(0), -1.0, 1.0),
                        std::clamp(definition["parallaxFactorY"].real(0), -1.0, 1.0)};
  const double scale =
      !is_entities && definition["parallaxScaling"].flag(true) ? std::max(0.01, 1 - parallax.x) : 1;
  const Vector centre = map::extent_of(reading.size) * Vector{0.5, 0.5};
  Vector offset{layer["__pxTotalOffsetX"].real(0), layer["__pxTotalOffsetY"].real(0)};
  Element element;
  if (is_entities) {
    element = entity_layer(layer, reading);
    offset = {definition["pxOffsetX"].real(0), definition["pxOffsetY"].real(0)};
  } else {
    element = has_tiles(layer) ? clipped(layer, name, placed_tiles(layer, reading), reading)
                               : value_layer(layer, name, reading);
    if (scale != 1) tiled::add_property(element, scale_property, "float", scale);
  }
  element.at = layer["__identifier"].at();
  add_fields(layer, reading, element);
  if (grid_size(layer) != reading.grid)
    tiled::add_property(element, "ldtk:grid", "int", grid_size(layer));
  if (const double opacity = layer["__opacity"].real(1); opacity != 1)
    element.set("opacity", opacity);
  if (!layer["visible"].flag(true)) element.set("visible", 0);
  move_layer(element, offset);
  if (parallax != Vector{}) {
    element.set("parallaxx", 1 - parallax.x).set("parallaxy", 1 - parallax.y);
    reading.builder.root().replace("parallaxoriginx", centre.x);
    reading.builder.root().replace("parallaxoriginy", centre.y);
    // A layer that scales moves from the level's corner, and any other from its centre. Where the
    // factor is not 1, `scale_layers` does this.
    if (scale == 1 && !is_entities && definition["parallaxScaling"].flag(true))
      move_layer(element, centre * parallax);
  }
  // The editor shows only the tiles, but a game needs the values too.
  if (layer["__type"].text() == "IntGrid" && has_tiles(layer)) {
    made.push_back(value_layer(layer, fmt::format("{} values", name), reading));
    made.back().set("visible", 0).at = element.at;
    move_layer(made.back(), offset);
  }
  made.push_back(std::move(element));
}

/// Sets the map's own values too. `layers` and the result are bottom first.
std::vector<Element> read_layers(Value level, std::span<const Value> layers, Reading& reading) {
  // All entities are numbered first, because a field can refer to a later entity.
  for (const Value layer : layers) {
    if (layer["__type"].text() != "Entities") continue;
    for (const Value entity : layer["entityInstances"].items()) {
      const int id = reading.builder.new_object_id();
      if (const auto iid = entity["iid"].text(); !iid.empty()) reading.object_ids.emplace(iid, id);
    }
  }
  Element& map = reading.builder.root();
  if (const Value color = level["__bgColor"]) map.set("backgroundcolor", color.text());
  add_fields(level, reading, map);
  if (const int depth = level["worldDepth"].integer(0); depth != 0)
    tiled::add_property(map, "ldtk:depth", "int", depth);
  std::vector<Element> made;
  if (!level["bgRelPath"].text().empty()) made.push_back(background_layer(level, reading));
  for (const Value layer : layers) add_layer(layer, made, reading);
  return made;
}

data::Node parse_level_file(Value reference, const Path& project, Files& files,
                            Diagnostics& diagnostics) {
  const Path file = tiled::CaseChecker{files, diagnostics}.on_disk(
      tiled::resolve(reference.text(), project), project, reference.at());
  // A project can name any file, so none of it is shown until it is known to be a level.
  const Source& source = files.read_source(file, reference.at());
  if (source.text().find(R"("layerInstances")") == std::string_view::npos) {
    throw InputError(reference.at(), "ldtk-syntax", "'{}' is not an LDtk level", reference.text());
  }
  return parse(source);
}

}  // namespace

tiled::Document ProjectFile::read(const Level& level, const tiled::ForeignContext& context,
                                  Diagnostics& diagnostics) const {
  const Value reference = level.value["externalRelPath"];
  data::Node own_file;
  if (!level.value["layerInstances"] && reference) {
    try {
      own_file = parse_level_file(reference, file, context.files(), diagnostics);
    } catch (const InputError& error) {
      // Git dumps a temporary copy of the project, which has no level files beside it.
      tiled::ReadOptions options = context.options;
      options.allow_missing |= !options.follow_references;
      tiled::report_unreadable(error, options, diagnostics);
    }
  }
  // The document does not refer to the level's tree.
  const Value value = Value{own_file} ? Value{own_file} : level.value;
  std::vector<Value> instances = value["layerInstances"].items();
  std::ranges::reverse(instances);
  const image::Size size{value["pxWid"].in_range(1), value["pxHei"].in_range(1)};
  const int side = map_grid_size(instances);
  Reading reading{*this, context, diagnostics,
                  size,  side,    {size, {side, side}, value["identifier"].at()}};
  std::vector<Element> made = read_layers(value, instances, reading);
  tiled::Document document =
      reading.builder.document(std::move(made), level.name, file, context, diagnostics);
  for (tiled::Layer& layer : document.layers) {
    for (tiled::Object& object : layer.objects) {
      const auto index = static_cast<std::size_t>(object.id - 1);
      if (index < reading.entity_sizes.size()) object.entity_size = reading.entity_sizes[index];
    }
  }
  return document;
}

}  // namespace edkit::ldtk

#include "edkit/ldtk/level.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "edkit/tiled/foreign/limits.hpp"

namespace edkit::ldtk {
namespace {

using map::Vector;
using tiled::Element;

/// Past this, a sheet for the values of an IntGrid layer would be too tall to measure.
constexpr int largest_grid = 16384;

int grid_size(Value layer) {
  return layer["__gridSize"].in_range(1, largest_grid);
}

Value tiles_of(Value layer) {
  return layer[layer["__type"].text() == "Tiles" ? "gridTiles" : "autoLayerTiles"];
}

/// A Tiled map has one grid. That of the layer with most tiles leaves the fewest off it, but the
/// values of a finer IntGrid layer must each have a cell.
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

/// How far LDtk moves a tile of another size than its cell, along one axis.
struct TileShift {
  int grid = 0;
  int tile = 0;
  bool is_automatic = false;

  /// LDtk takes the cell's pivot and the tile's from different settings in one case.
  int operator()(double cell_pivot, double tile_pivot, bool is_mirrored) const {
    const int in_cell = static_cast<int>(std::floor((cell_pivot * grid) + 0.5));
    const int in_tile = is_automatic ? 0 : static_cast<int>(tile_pivot * tile);
    return is_mirrored ? in_cell + in_tile + grid - tile : in_cell - in_tile;
  }
};

/// Builds a map of some of a level's layers.
class LevelReader {
 public:
  /// `layers` are bottom first.
  LevelReader(const ProjectFile& project, Value level, std::vector<Value> layers,
              const tiled::ForeignContext& context, Diagnostics& diagnostics)
      : project_(&project),
        level_(level),
        layers_(std::move(layers)),
        context_(&context),
        diagnostics_(&diagnostics),
        size_{level["pxWid"].in_range(1), level["pxHei"].in_range(1)},
        builder_(size_, {map_grid_size(layers_), map_grid_size(layers_)}, level["identifier"].at()),
        sheets_(project, builder_, context, diagnostics),
        entities_(project, layers_, sheets_, builder_) {}

  tiled::Document read(std::string_view name) && {
    Element& map = builder_.root();
    if (const Value color = level_["__bgColor"]) map.set("backgroundcolor", color.text());
    add_fields(level_, entities_.ids(), map);
    if (const Value depth = level_["worldDepth"]; depth.integer(0) != 0) {
      tiled::add_property(map, "ldtk:depth", "int", std::to_string(depth.integer()));
    }
    std::vector<Element> made;
    if (!level_["bgRelPath"].text().empty()) {
      made.push_back(background_layer(level_, *project_, builder_, *context_, *diagnostics_));
    }
    for (const Value layer : layers_) add_layer(layer, made);
    tiled::Document document = std::move(builder_).document(std::move(made), name, project_->file(),
                                                            *context_, *diagnostics_);
    entities_.mark(document);
    return document;
  }

 private:
  Value definition_of(Value layer) const { return project_->layers()[layer["layerDefUid"]]; }

  static bool has_tiles(Value layer) {
    return layer["__type"].text() != "IntGrid" || layer["__tilesetDefUid"];
  }

  void add_layer(Value layer, std::vector<Element>& made) {
    const Value definition = definition_of(layer);
    const std::string_view name = layer["__identifier"].text();
    const bool is_entities = layer["__type"].text() == "Entities";
    const Vector parallax{std::clamp(definition["parallaxFactorX"].real(0), -1.0, 1.0),
                          std::clamp(definition["parallaxFactorY"].real(0), -1.0, 1.0)};
    const double scale = !is_entities && definition["parallaxScaling"].flag(true)
                             ? std::max(0.01, 1 - parallax.x)
                             : 1;
    const Vector centre = map::extent_of(size_) * Vector{0.5, 0.5};
    Vector offset{layer["__pxTotalOffsetX"].real(0), layer["__pxTotalOffsetY"].real(0)};
    Element element;
    if (is_entities) {
      element = entities_.object_layer(layer);
      offset = {definition["pxOffsetX"].real(0), definition["pxOffsetY"].real(0)};
    } else {
      element = content_of(layer);
      if (scale != 1)
        tiled::add_property(element, scale_property, "float", fmt::format("{}", scale));
    }
    element.at = layer["__identifier"].at();
    if (const double opacity = layer["__opacity"].real(1); opacity != 1)
      element.set("opacity", opacity);
    if (!layer["visible"].flag(true)) element.set("visible", 0);
    move_layer(element, offset);
    if (parallax != Vector{}) {
      element.set("parallaxx", 1 - parallax.x).set("parallaxy", 1 - parallax.y);
      builder_.root().replace("parallaxoriginx", centre.x);
      builder_.root().replace("parallaxoriginy", centre.y);
      // A layer that scales moves from the level's corner, and any other from its centre. Where the
      // factor is not 1, `scale_layers` does this.
      if (scale == 1 && !is_entities && definition["parallaxScaling"].flag(true))
        move_layer(element, centre * parallax);
    }
    // The tiles hide the values that they were made from, which are what a game needs.
    if (layer["__type"].text() == "IntGrid" && has_tiles(layer)) {
      made.push_back(value_layer(layer, fmt::format("{} values", name)));
      made.back().set("visible", 0).at = element.at;
      move_layer(made.back(), offset);
    }
    made.push_back(std::move(element));
  }

  Element content_of(Value layer) {
    const std::string_view name = layer["__identifier"].text();
    return has_tiles(layer) ? clipped(layer, name, placed_tiles(layer)) : value_layer(layer, name);
  }

  /// LDtk draws a layer only within its own bounds. A tile is cut only where that shows in the
  /// level.
  Element clipped(Value layer, std::string_view name, std::vector<tiled::PlacedTile> tiles) {
    const image::Rect bounds{0, 0, size_.width - layer["pxOffsetX"].integer(0),
                             size_.height - layer["pxOffsetY"].integer(0)};
    const auto seen = image::Rect::at(
        {-layer["__pxTotalOffsetX"].integer(0), -layer["__pxTotalOffsetY"].integer(0)}, size_);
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
    return builder_.layer_of(name, tiles);
  }

  std::vector<tiled::PlacedTile> placed_tiles(Value layer) {
    const Value uid = layer["__tilesetDefUid"];
    const int grid = grid_size(layer);
    const bool is_automatic = layer["__type"].text() != "Tiles";
    const Value definition = definition_of(layer);
    const Vector pivot{std::clamp(definition["tilePivotX"].real(0), 0.0, 1.0),
                       std::clamp(definition["tilePivotY"].real(0), 0.0, 1.0)};
    std::vector<tiled::PlacedTile> placed;
    tiles_of(layer).for_each_tile([&](Value tile) {
      const auto sheet = uid ? sheets_.tileset(uid) : std::nullopt;
      if (!sheet) return;
      const image::Size size = builder_.sheet(*sheet).tile;
      const TileShift shift{grid, size.width, is_automatic};
      const auto flips = static_cast<map::Flips>(tile["f"].in_range(0, 3, 0));
      const image::Point moved{
          shift(pivot.x, pivot.x, (flips & map::flip_horizontal) != 0),
          shift(is_automatic ? pivot.y : pivot.x, pivot.y, (flips & map::flip_vertical) != 0)};
      placed.push_back({*sheet, image::Rect::at(tile["src"].point(), size),
                        tile["px"].point() + moved, flips, tile["a"].real(1)});
    });
    return placed;
  }

  Element value_layer(Value layer, std::string_view name) {
    const int side = grid_size(layer);
    const int most = 2 * limits::tiled_coordinate / side;
    const image::Size cells{layer["__cWid"].in_range(1, most), layer["__cHei"].in_range(1, most)};
    const std::vector<int> values = layer["intGridCsv"].cells(limits::int_grid_value);
    if (values.size() != cells.area()) {
      layer["intGridCsv"].refuse(fmt::format("{} x {} numbers", cells.width, cells.height));
    }
    const int highest = std::ranges::max(values);
    if (highest == 0) return builder_.layer_of(name, {});
    const std::size_t sheet = sheets_.colors(definition_of(layer), side, highest);
    std::vector<tiled::PlacedTile> placed;
    for (int y = 0; y < cells.height; ++y) {
      for (int x = 0; x < cells.width; ++x) {
        const int value = values[image::Size{cells.width, y}.area() + static_cast<std::size_t>(x)];
        if (value == 0) continue;
        placed.push_back({sheet,
                          builder_.sheet(sheet).rect_of(static_cast<std::uint32_t>(value)),
                          {x * side, y * side}});
      }
    }
    return clipped(layer, name, std::move(placed));
  }

  const ProjectFile* project_;
  Value level_;
  std::vector<Value> layers_;
  const tiled::ForeignContext* context_;
  Diagnostics* diagnostics_;
  image::Size size_;
  tiled::MapBuilder builder_;
  Sheets sheets_;
  Entities entities_;
};

}  // namespace

tiled::Document read_level(const ProjectFile& project, std::string_view name, Value level,
                           const tiled::ForeignContext& context, Diagnostics& diagnostics) {
  std::vector<Value> layers = level["layerInstances"].items();
  std::ranges::reverse(layers);
  return LevelReader{project, level, std::move(layers), context, diagnostics}.read(name);
}

}  // namespace edkit::ldtk

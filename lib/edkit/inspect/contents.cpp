#include "edkit/inspect/contents.hpp"

#include <algorithm>
#include <utility>

#include "edkit/map/stm.hpp"
#include "edkit/scene/iol.hpp"

namespace edkit::inspect {
namespace {

/// A layer that stores every cell of a rectangle at 0, 0. `fill(row, tiles)` writes the tiles of a
/// row that lies in the rectangle.
template <class Fill>
LayerCells finite_cells(image::Size size, image::Size tile, const Fill& fill) {
  LayerCells cells{.grid = {.cell = tile}};
  for (int y = 0; y < size.height; ++y) cells.strips.push_back({y, 0, size.width});
  cells.read = [size, fill](Strip strip) {
    std::vector<Tile> tiles(strip.rect().size().area());
    const image::Rect row = intersection(image::Rect::at({}, size), strip.rect());
    if (!row.empty()) fill(row, tiles.data() + (row.x - strip.left));
    return tiles;
  };
  return cells;
}

Tile stored_tile(map::StmWord word) {
  if (word.empty()) return {};
  return {.number = word.index,
          .flip_bytes = static_cast<std::uint16_t>(word.third << 8 | word.fourth)};
}

Contents stm_contents(const Path& file, bool decode_flips, const formats::Loader& loader,
                      Diagnostics& diagnostics) {
  const formats::Options& options = loader.options();
  const image::Size tile = options.sheet ? options.sheet->tile : image::Size{};
  const map::StmWords stored{loader.files(), file};
  const auto fill_as_stored = [stored](image::Rect row, Tile* tiles) {
    const std::vector<map::StmWord> words = stored.row(row.y);
    std::transform(words.begin() + row.x, words.begin() + row.right(), tiles, stored_tile);
  };
  Contents contents = only_cells(
      decode_flips
          ? cells_of(map::open_stm(loader.files(), file, {.flips = options.flips}, diagnostics),
                     tile)
          : finite_cells(stored.size(), tile, fill_as_stored));
  // The size is compared only with the size of another `.stm` file.
  contents.whole.fields.set("size", Field{.text = size_text(stored.size()), .usual = std::nullopt});
  return contents;
}

/// A world's contents are only the places of its maps, since each map is an entry of its own.
Contents places_in(const formats::World& world, const Files& files) {
  Contents contents{.whole = {"world"}};
  add_element_fields(world.settings, files, contents.whole.fields);
  for (const formats::PlacedMap& map : world.maps) {
    const std::string name = map.entry.full_name();
    Part part{.title = fmt::format("map '{}'", name), .keys = {name}, .stack = ""};
    part.fields.set("position", fmt::format("{}, {}", map.position.x, map.position.y));
    part.fields.set("depth", map.depth, "0");
    contents.layers.push_back(std::move(part));
  }
  return contents;
}

}  // namespace

void Fields::set(std::string name, Field field) {
  if (by_name_.use_count() > 1) by_name_ = std::make_shared<ByName>(*by_name_);
  if (field.text == field.usual) {
    by_name_->erase(name);
  } else {
    by_name_->insert_or_assign(std::move(name), std::move(field));
  }
}

std::vector<Strip> merged(std::vector<Strip> strips) {
  std::ranges::sort(strips);
  std::vector<Strip> joined;
  for (const Strip& strip : strips) {
    if (!joined.empty() && joined.back().y == strip.y && joined.back().right >= strip.left) {
      joined.back().right = std::max(joined.back().right, strip.right);
    } else {
      joined.push_back(strip);
    }
  }
  return joined;
}

std::string tile_text(const Tile& tile, std::string_view sheet) {
  if (tile.empty()) return ".";
  std::string text = std::to_string(tile.number);
  if (!sheet.empty()) text = fmt::format("{}:{}", sheet, text);
  if (tile.flip_bytes != 0) text += fmt::format("/{:04X}", tile.flip_bytes);
  // In the order of the bits of `map::Flips`.
  constexpr std::string_view letters = "hvdrR";
  for (std::size_t bit = 0; bit < letters.size(); ++bit) {
    if ((tile.flips >> bit & 1) != 0) text += letters[bit];
  }
  return text;
}

LayerCells cells_of(const std::shared_ptr<const map::CellSource>& source, image::Size tile) {
  return finite_cells(source->size(), tile, [source](image::Rect row, Tile* tiles) {
    std::vector<map::Cell> cells(row.size().area());
    source->read(row, cells);
    std::ranges::transform(cells, tiles, [](map::Cell cell) {
      return cell.empty() ? Tile{} : Tile{.number = cell.tile(), .flips = cell.flips()};
    });
  });
}

Contents only_cells(LayerCells cells) {
  return {.whole = {"map"},
          .layers = {{.title = "layer 0", .keys = {"0"}, .cells = std::move(cells)}}};
}

std::string size_text(image::Size size) {
  return fmt::format("{} x {}", size.width, size.height);
}

std::vector<std::string> object_keys(const Fields& fields, std::int64_t id) {
  std::string rest = "=";
  for (const auto& [name, field] : fields.by_name()) {
    if (name == "id" || !field.usual) continue;
    rest.append(name).append(1, '\0').append(field.identity.empty() ? field.text : field.identity);
    rest += '\0';
  }
  return {std::to_string(id) + rest, rest, std::to_string(id)};
}

Contents ContentsMaker::of_document(const formats::Document& document, bool decode_flips) {
  Files& files = loader.files();
  return std::visit(
      formats::Cases{
          [&](const formats::BareLayers& layers) {
            return stm_contents(layers.files.front(), decode_flips, loader, diagnostics);
          },
          [&](const formats::ObjectList& list) {
            const auto numbers = loader.options().scenes.iol_numbers;
            return contents_of(
                scene::read_iol(files.read(list.file), files.name_of(list.file), numbers).objects);
          },
          [&](const scene::Scene& scene) { return of_scene(scene); },
          [&](const formats::World& world) { return places_in(world, files); },
          [&](const aseprite::Document& sprite) {
            return of_map(loader.to_tiled(sprite, diagnostics));
          },
          [&](const tiled::Document& map) { return of_map(map); },
      },
      document);
}

}  // namespace edkit::inspect

#include "edkit/cutting/map_file.hpp"

#include <algorithm>

#include "edkit/tiled/foreign/map_builder.hpp"
#include "edkit/tiled/paths.hpp"

namespace edkit::cutting {

void write_stm(const CutMap& map, map::StmFlips flips, const Destination& target, Files& files) {
  const Location where = Location::in_file(map.picture);
  if (std::max(map.size.width, map.size.height) > map::stm_longest_side) {
    throw InputError(where, "limit", "a map of {} x {} is past an .stm file's limit of {} each way",
                     map.size.width, map.size.height, map::stm_longest_side);
  }
  const map::Cell last = std::ranges::max(map.cells, {}, &map::Cell::bits);
  if (!last.empty() && last.tile() >= map::stm_tile_count) {
    throw InputError(where, "limit", "the map shows tile {}, past an .stm file's limit of {} tiles",
                     last.tile(), map::stm_tile_count);
  }
  files.outputs().write(target, map::encode_stm(*map::cells_in_memory(map.size, map.cells), flips),
                        Seal::beside);
}

void write_tiled(const CutMap& map, const Result& cut, const Path& sheet, tiled::Syntax syntax,
                 const Destination& target, Files& files) {
  tiled::MapBuilder builder{
      {map.size.width * cut.tile.width, map.size.height * cut.tile.height}, cut.tile, map.picture};
  const tiled::Gid first = builder.first_gid(builder.add_sheet(
      {sheet.stem().string(),
       tiled::named_image(tiled::reference_to(sheet, target.path, files), cut.sheet_size),
       cut.sheet_size, cut.tile}));
  std::vector<tiled::Gid> gids(map.cells.size());
  std::ranges::transform(map.cells, gids.begin(), [&](map::Cell cell) {
    return cell.empty() ? 0 : (first + cell.tile()) | tiled::gid_flags(cell.flips());
  });
  std::vector<tiled::Element> layers;
  layers.push_back(builder.tile_layer("tiles", gids));
  const auto refuse = [&](Span /*at*/, const std::string& message) {
    throw InputError(Location::in_file(sheet.string()), "loss", "{}", message);
  };
  files.outputs().write(target,
                        tiled::write(std::move(builder).tree(std::move(layers)), syntax, refuse),
                        syntax == tiled::Syntax::tmx ? Seal::xml : Seal::json);
}

}  // namespace edkit::cutting

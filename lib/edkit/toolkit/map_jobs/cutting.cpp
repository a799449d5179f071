#include <algorithm>
#include <set>

#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"
#include "edkit/cutting/cutter.hpp"
#include "edkit/edkit.hpp"

namespace edkit {
namespace {

/// Also checks that the options go together.
std::string cut_format(const CutOptions& options, const Target& target, const Run& run) {
  const Path output = target.is_folder ? "" : target.path;
  const std::string name =
      options.format.value_or(to_lower(output.extension().string()).erase(0, 1));
  if (name == "stm") {
    run.check_ending(output, {".stm"});
    return name;
  }
  if (name != "tmx" && name != "tmj") {
    throw UsageError("{}give --format stm, tmx or tmj",
                     output.empty() ? "" : "end the output's name in .stm, .tmx or .tmj, or ");
  }
  run.check_ending(output, {'.' + name, name == "tmx" ? ".xml" : ".json"});
  if (options.flips)
    throw UsageError("--flips is for .stm maps; a Tiled map has one way to mark a flip");
  return name;
}

cutting::Options cutter_options(const CutOptions& asked, bool is_stm) {
  if (asked.tile.empty()) throw UsageError("give the tile size with --tile WxH");
  if (asked.sheet.empty() || asked.sheet == "-")
    throw UsageError("give a file for the tiles with --sheet FILE");
  if (asked.base && asked.columns)
    throw UsageError("--columns would change the numbers that --base keeps");
  if (std::min(asked.margin, asked.spacing) < 0 ||
      std::max(asked.margin, asked.spacing) > limits::picture_side)
    throw UsageError("--spacing and --margin must be from 0 to {}", limits::picture_side);
  if (asked.margin + asked.spacing > 0 && (!asked.base || is_stm)) {
    throw UsageError("--spacing and --margin describe the --base sheet of a Tiled map; {}",
                     is_stm ? "an .stm map cannot state them" : "give --base FILE");
  }
  const map::Flips flips = map::flip_horizontal | map::flip_vertical |
                           (is_stm || asked.no_turns ? 0 : map::flip_transpose);
  return {.tile = asked.tile,
          .offset = asked.offset,
          .flips = asked.no_flips || (is_stm && !asked.flips) ? 0 : flips,
          .has_empty_cells = !is_stm || asked.flips == map::StmFlips::vfxland,
          .base = asked.base,
          .margin = asked.margin,
          .spacing = asked.spacing,
          .columns = asked.columns,
          .max_tiles = asked.max_tiles};
}

}  // namespace

bool Toolkit::cut(const Inputs& pictures, const CutOptions& options, const Target& target) {
  if (!target.is_folder && pictures.size() > 1)
    throw UsageError("give either -o FILE for one picture, or --out-dir DIR for a map of each");
  return attempt([&] {
    const std::string format = cut_format(options, target, *this);
    const cutting::Options how = cutter_options(options, format == "stm");
    const Path& sheet = options.sheet;
    check_ending(sheet, {".png"});
    // Two runs that add to one sheet would give their new tiles the same numbers. The locks are
    // taken in order, so that no two runs wait for each other.
    std::set<Path> folders{files().absolute(sheet).parent_path()};
    if (files().kind(target.path) != FileKind::stream)
      folders.insert(
          files().absolute(target.is_folder ? target.path / "" : target.path).parent_path());
    for (const Path& folder : folders) files().lock(folder);

    const auto result = cutting::cut(pictures, how, files(), diagnostics());
    if (!result) return;
    begin(target, format, pictures);
    std::vector<Destination> outputs{{target.path}};
    if (target.is_folder) outputs = outputs_in(target.path, pictures, '.' + format);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      const cutting::CutMap& map = result->maps[i];
      if (format == "stm") {
        write_stm(map, options.flips.value_or(map::StmFlips::promotion), outputs[i], files());
      } else {
        write_tiled(map, *result, sheet, format == "tmx" ? tiled::Syntax::tmx : tiled::Syntax::json,
                    outputs[i], files());
      }
    }
    const bool is_base = options.base && files().identity(*options.base) == files().identity(sheet);
    write_sheet(*result, sheet, is_base, files(), diagnostics());
    detail(fmt::format("{}: {}, {} of them new", sheet.string(),
                       counted(result->tile_count, "tile"),
                       result->tile_count - result->base_count));
  });
}

}  // namespace edkit

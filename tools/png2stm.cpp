#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/endings.hpp"
#include "cli/numbers.hpp"
#include "cli/tool.hpp"
#include "edkit/base/output/mirror.hpp"
#include "edkit/base/text.hpp"
#include "edkit/cutting/cutter.hpp"
#include "edkit/cutting/limits.hpp"

namespace edkit {
namespace {

using cli::UsageError;
using Text = std::optional<std::string>;
using Number = std::optional<std::int64_t>;

/// Where the maps go, and in what form.
struct MapOptions {
  const Text& output;
  const Text& folder;
  const Text& named_format;
  const Text& flips;
  const bool& no_flips;

  static MapOptions declare(cli::Tool& tool) {
    tool.section("Maps");
    return {
        tool.option("-o,--output", "FILE", "Write the map of one picture"),
        tool.option("--out-dir", "DIR", "Write a map for each picture"),
        tool.choice("--format", {"stm", "tmx", "tmj"}, "The default goes by the ending of -o"),
        tool.choice("--flips", map::stm_flip_names(), "Match flipped tiles in .stm, marked so"),
        tool.flag("--no-flips", "Give a flipped tile a number of its own"),
    };
  }

  /// Also checks that the options go together.
  std::string format(std::size_t pictures, const Files& files) const {
    if (output.has_value() == folder.has_value() || (output && pictures > 1)) {
      throw UsageError("give either -o FILE for one picture, or --out-dir DIR for a map of each");
    }
    std::string name = named_format.value_or("");
    for (const std::string each : {"stm", "tmx", "tmj"}) {
      if (name.empty() && output && Path{*output}.ends_with('.' + each)) name = each;
    }
    if (name.empty()) {
      throw UsageError("{}give --format stm, tmx or tmj",
                       output ? "end the output's name in .stm, .tmx or .tmj, or " : "");
    }
    if (output && name == "stm") cli::check_ending(*output, {".stm"}, files);
    if (output && name == "tmx") cli::check_ending(*output, {".tmx", ".xml"}, files);
    if (output && name == "tmj") cli::check_ending(*output, {".tmj", ".json"}, files);
    if (flips && name != "stm") {
      throw UsageError("--flips is for .stm maps; a Tiled map has one way to mark a flip");
    }
    return name;
  }

  void apply(const std::string& name, cutting::Options& options) const {
    if (!no_flips && (flips || name != "stm")) {
      options.flips = map::flip_horizontal | map::flip_vertical | (flips ? 0 : map::flip_transpose);
    }
    options.has_empty_cells = name != "stm" || flips == "vfxland";
  }

  std::vector<Destination> targets(const std::vector<Path>& pictures, const std::string& name,
                                   const Files& files) const {
    if (output) return {{*output}};
    std::vector<Path> names;
    std::vector<Path> origins;
    for (const Path& picture : pictures) {
      names.emplace_back(files.place_of(picture).stem().string() + '.' + name);
      origins.push_back(picture.parent_path());
    }
    const std::vector<Path> folders = folders_to_mirror(names, origins, files);
    std::vector<Destination> all;
    all.reserve(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
      all.push_back({Path{*folder} / folders[i] / names[i], Naming::derived});
    }
    return all;
  }
};

/// How the pictures are cut, and what the sheet starts from.
struct SheetOptions {
  const Text& tile;
  const Text& offset;
  const Text& sheet;
  const Text& base;
  const Number& columns;
  const Number& max_tiles;

  static SheetOptions declare(cli::Tool& tool) {
    constexpr auto most = static_cast<std::int64_t>(limits::cut_tiles);
    tool.section("Tiles");
    return {
        tool.option("--tile", "WxH", "The tile size; one number gives a square"),
        tool.option("--offset", "X,Y", "Start a cell at this pixel"),
        tool.option("--sheet", "FILE", "Write the tiles to this PNG"),
        tool.option("--base", "FILE", "Keep this sheet's tiles and numbers, and append to them"),
        tool.integer("--columns", "N", 1, most, "Put N tiles in each row of a new sheet"),
        tool.integer("--max-tiles", "N", 1, most, "Fail past N tiles, and name the rarest"),
    };
  }

  cutting::Options value(const Files& files) const {
    if (!tile) throw UsageError("give the tile size with --tile WxH");
    if (!sheet || sheet == "-") throw UsageError("give a file for the tiles with --sheet FILE");
    if (base && columns) throw UsageError("--columns would change the numbers that --base keeps");
    cli::check_ending(*sheet, {".png"}, files);
    const auto start = cli::parse_numbers("--offset", offset.value_or("0,0"), "X,Y");
    cutting::Options options{
        .tile = cli::parse_size("--tile", *tile), .offset = {start[0], start[1]}, .base = base};
    if (columns) options.columns = static_cast<int>(*columns);
    if (max_tiles) options.max_tiles = static_cast<std::size_t>(*max_tiles);
    return options;
  }
};

void write_map(const cutting::CutMap& map, const cutting::Result& cut, const std::string& format,
               const Text& flips, const Path& sheet, const Destination& target, Files& files) {
  if (format == "stm") {
    write_stm(map, map::stm_flips_named(flips).value_or(map::StmFlips::promotion), target, files);
  } else {
    write_tiled(map, cut, sheet, format == "tmx" ? tiled::Syntax::tmx : tiled::Syntax::json, target,
                files);
  }
}

}  // namespace
}  // namespace edkit

int main(int argc, char** argv) {
  using namespace edkit;
  cli::Tool tool{"png2stm", "Cut pictures into a tile sheet and maps"};
  const auto& inputs = tool.inputs("PICTURE", "Pictures, which share one sheet");
  const auto tiles = SheetOptions::declare(tool);
  const auto maps = MapOptions::declare(tool);
  tool.example("png2stm mockup.png --tile 16 --sheet tiles.png -o level.tmx",
               "Make a sheet and a Tiled map");
  tool.example(
      "png2stm screens/*.png --tile 8 --flips vfxland --sheet tiles.png --out-dir maps --format "
      "stm",
      "Make one sheet for many screens");
  tool.example("png2stm cave.png --tile 16 --base tiles.png --sheet tiles.png -o cave.tmx",
               "Add a picture's new tiles to a sheet");

  return tool.run(argc, argv, [&](cli::Job& job) {
    Files& files = job.files();
    cutting::Options options = tiles.value(files);
    const std::string format = maps.format(inputs.size(), files);
    if (maps.output == "-" && format == "stm" && job.output_is_terminal()) {
      throw UsageError("an .stm map would garble the terminal; send it to a file or a pipe");
    }
    maps.apply(format, options);
    // Two runs that append to one sheet would give their new tiles the same numbers.
    files.lock(files.absolute(*tiles.sheet).parent_path());
    const std::vector<Path> pictures{inputs.begin(), inputs.end()};
    const auto cut = cutting::cut(pictures, options, files, job.diagnostics());
    if (!cut) return;
    const std::vector<Destination> targets = maps.targets(pictures, format, files);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      write_map(cut->maps[i], *cut, format, maps.flips, *tiles.sheet, targets[i], files);
    }
    write_sheet(*cut, *tiles.sheet,
                tiles.base && files.identity(*tiles.base) == files.identity(*tiles.sheet), files,
                job.diagnostics());
    job.detail(fmt::format("{}: {}, {} of them new", *tiles.sheet, counted(cut->tile_count, "tile"),
                           cut->tile_count - cut->base_count));
  });
}

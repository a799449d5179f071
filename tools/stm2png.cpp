#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/endings.hpp"
#include "cli/numbers.hpp"
#include "cli/reading.hpp"
#include "cli/tool.hpp"
#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"
#include "edkit/formats/targets.hpp"
#include "edkit/render/choices.hpp"
#include "edkit/render/render.hpp"

namespace edkit {
namespace {

using cli::UsageError;
using Text = std::optional<std::string>;
using Number = std::optional<std::int64_t>;

constexpr auto longest = static_cast<int>(limits::picture_side);

image::Rgba parse_color(const std::string& text) {
  if (equal_ignoring_case(text, "black")) return {0, 0, 0, 255};
  if (equal_ignoring_case(text, "white")) return {255, 255, 255, 255};
  std::string digits = text.substr(text.starts_with('#') ? 1 : 0);
  if (digits.size() == 6) digits += "ff";
  const Number value = parse_integer(digits, 16);
  if (digits.size() != 8 || digits.starts_with('-') || !value) {
    throw UsageError("--background takes RRGGBB, RRGGBBAA, black, white or map, not '{}'", text);
  }
  const auto channel = [&](int shift) { return static_cast<std::uint8_t>(*value >> shift); };
  return {channel(24), channel(16), channel(8), channel(0)};
}

/// What to draw of them.
struct ContentOptions {
  const std::vector<std::string>& show;
  const std::vector<std::string>& hide;
  const bool& no_objects;
  const std::vector<std::string>& show_objects;
  const std::vector<std::string>& hide_objects;
  const Number& time;
  const bool& animate;
  const Number& duration;
  const Text& background;
  const bool& grid;
  const bool& attributes;
  const bool& shapes;
  const bool& collisions;

  static ContentOptions declare(cli::Tool& tool) {
    tool.section("Content");
    return {
        tool.repeated("--show-layer", "NAME", "Draw only this layer or group; a name or a number"),
        tool.repeated("--hide-layer", "NAME", "Leave out this layer or group"),
        tool.flag("--no-objects", "Leave out the objects"),
        tool.repeated("--show-object", "NAME", "Of the objects, draw only those of this name"),
        tool.repeated("--hide-object", "NAME", "Leave out the objects of this name"),
        tool.integer("--time", "MS", 0, INT64_MAX, "Draw animations at this time"),
        tool.flag("--animate", "Write an animated PNG of one seamless loop"),
        tool.integer("--duration", "MS", 1, INT32_MAX, "Give the animation this length instead"),
        tool.option("--background", "COLOR", "Paint RRGGBB behind, or with 'map' the map's own"),
        tool.flag("--grid", "Outline the cells"),
        tool.flag("--attributes", "Mark the tiles that have attributes in their sheet's .tad file"),
        tool.flag("--shapes", "Outline the objects that are not tiles"),
        tool.flag("--collisions", "Outline the collision shapes of tiles"),
    };
  }

  void apply(render::Options& options) const {
    options.show_layers = show;
    options.hide_layers = hide;
    options.objects = !no_objects;
    options.show_objects = show_objects;
    options.hide_objects = hide_objects;
    if (duration && !animate) throw UsageError("--duration is the length of --animate; give both");
    options.animate = animate;
    if (duration) options.duration = static_cast<std::uint64_t>(*duration);
    options.time = static_cast<std::uint64_t>(time.value_or(0));
    if (background) {
      options.background =
          background == "map" ? std::nullopt : std::optional{parse_color(*background)};
    }
    options.grid = grid;
    options.attributes = attributes;
    options.shapes = shapes;
    options.collisions = collisions;
  }
};

/// Which part, and how large.
struct FrameOptions {
  const Text& canvas;
  const Text& camera;
  const Text& view;
  const Text& region;
  const bool& trim;
  const Number& scale;
  const Text& fit;
  const Number& cell_pixels;

  static FrameOptions declare(cli::Tool& tool) {
    tool.section("Frame and size");
    return {
        tool.choice("--canvas", {"grid", "all"}, "Exactly the grid, or all that sticks out too"),
        tool.option("--camera", "X,Y", "Draw what the player sees from here, with parallax"),
        tool.option("--view", "WxH", "The size of the camera's view; the default is 320x240"),
        tool.option("--region", "X,Y,W,H", "Keep this part of the picture, before scaling"),
        tool.flag("--trim", "Cut off clear margins"),
        tool.integer("--scale", "N", 1, longest, "Enlarge N times, with crisp pixels"),
        tool.option("--fit", "WxH", "Shrink to fit, averaging the pixels"),
        tool.integer("--cell-pixels", "N", 1, longest, "Give each cell N pixels, averaging them"),
    };
  }

  void apply(render::Options& options) const {
    if (canvas && (camera || view)) throw UsageError("a camera's view leaves no room for --canvas");
    if ((scale && fit) || (cell_pixels && (scale || fit))) {
      throw UsageError("give only one of --scale, --fit and --cell-pixels");
    }
    if (canvas) options.extent = canvas == "grid" ? render::Extent::grid : render::Extent::all;
    if (camera || view) {
      const auto at = cli::parse_numbers("--camera", camera.value_or("0,0"), "X,Y");
      options.view =
          image::Rect::at({at[0], at[1]}, cli::parse_size("--view", view.value_or("320x240")));
    }
    if (region) {
      const auto part = cli::parse_numbers("--region", *region, "X,Y,W,H");
      options.region = {part[0], part[1], part[2], part[3]};
    }
    options.trim = trim;
    if (scale) options.size = render::Scale{static_cast<int>(*scale)};
    if (fit) options.size = render::Fit{cli::parse_size("--fit", *fit)};
    if (cell_pixels) options.size = render::CellPixels{static_cast<int>(*cell_pixels)};
  }
};

/// Empty after an error.
std::optional<map::Map> open(formats::Loader& loader, const formats::Entry& entry,
                             Diagnostics& diagnostics) {
  const auto document = entry.read_sound(diagnostics);
  if (!document) return std::nullopt;
  map::Map map = loader.to_map(*document, diagnostics);
  return diagnostics.has_errors() ? std::nullopt : std::optional{std::move(map)};
}

void draw(const cli::Job& job, map::Map map, const render::Options& options,
          const render::Encoding& encoding, const Destination& target, Diagnostics& diagnostics) {
  const auto output = job.files().outputs().create(target);
  const Location where = Location::in_file(map.name);
  const auto [size, frames] =
      render::write_png(std::move(map), options, encoding, *output, diagnostics);
  output->close();
  if (options.animate && frames == 1) {
    diagnostics.add(Severity::note, where, "no-animation",
                    "nothing moves, so the picture is still");
  }
  job.detail(fmt::format("{}: {} x {}{}", target.path.string(), size.width, size.height,
                         frames > 1 ? fmt::format(", {} frames", frames) : ""));
}

void draw_each(cli::Job& job, formats::Loader& loader, std::vector<formats::Entry> entries,
               const render::Options& options, bool small, const Path& folder) {
  const std::vector<Destination> targets =
      targets_in(folder, ".png", entries, job.files(), job.diagnostics());
  const auto count = static_cast<unsigned>(std::max<std::size_t>(1, entries.size()));
  const render::Encoding encoding{small, std::max(1U, job.threads() / count)};
  render::SharedNames names{options};
  job.for_each_output(targets, [&](std::size_t index, Diagnostics& diagnostics) {
    auto map = open(loader, entries[index], diagnostics);
    if (!map) return;
    const render::Options own = names.options_for(*map);
    draw(job, std::move(*map), own, encoding, targets[index], diagnostics);
  });
  if (!job.diagnostics().has_errors()) names.report_unknown({}, job.diagnostics());
}

}  // namespace
}  // namespace edkit

int main(int argc, char** argv) {
  using namespace edkit;
  cli::Tool tool{"stm2png", "Draw tile maps, scenes and worlds as PNG pictures"};
  const auto& inputs =
      tool.inputs("MAP", "Maps, scenes, worlds or folders of them. With -o, .stm maps are layers");
  const auto& output = tool.option("-o,--output", "FILE", "Write one picture");
  const auto& folder = tool.option("--out-dir", "DIR", "Write a picture for each map or scene");
  const auto& small = tool.flag("--small", "Take much longer, for a smaller file");
  const cli::ReadingOptions reading{tool};
  const auto& world_depth = tool.integer("--world-depth", "N", INT32_MIN, INT32_MAX,
                                         "Draw this floor of an LDtk world; the default is 0");
  const auto content = ContentOptions::declare(tool);
  const auto frame = FrameOptions::declare(tool);
  tool.takes_jobs();
  tool.takes_keep_going();
  tool.example("stm2png ground.stm props.stm --tileset tiles.png --tile 16 -o map.png",
               "Draw two maps as layers, bottom first");
  tool.example("stm2png level.scn.f --region 32,16,320,240 --scale 2 -o detail.png",
               "Enlarge a part of a scene");
  tool.example("stm2png world.tmx --hide-layer collision --fit 512 -o minimap.png",
               "Make a minimap");
  tool.example("stm2png game.world --animate -o world.png", "Draw a whole world, in motion");
  tool.example("stm2png maps --out-dir wiki", "Draw every map in a folder and its subfolders");

  return tool.run(argc, argv, [&](cli::Job& job) {
    if (output.has_value() == folder.has_value()) {
      throw UsageError("give either -o FILE for one picture, or --out-dir DIR for one of each map");
    }
    if (output == "-" && job.output_is_terminal()) {
      throw UsageError("a picture would garble the terminal; send it to a file or a pipe");
    }
    if (output) cli::check_ending(*output, {".png", ".apng"}, job.files());
    render::Options options;
    content.apply(options);
    frame.apply(options);
    formats::Options how = reading.value();
    how.scenes.needs = scene::Needs::picture;
    how.with_attributes = options.attributes;
    how.drawing = options;
    how.world_depth = static_cast<int>(world_depth.value_or(0));
    how.needs_sheet = true;
    how.maps_in_projects = folder.has_value() || how.name.has_value();
    image::ImageCache images{job.files(), folder ? image::ImageCache::usual_budget : 0};
    formats::Loader loader{images, std::move(how)};
    const std::vector<Path> paths{inputs.begin(), inputs.end()};
    Diagnostics& diagnostics = job.diagnostics();
    if (folder) {
      draw_each(job, loader, loader.find(paths, diagnostics), options, small, *folder);
    } else if (const auto entry = loader.find_one(paths, diagnostics)) {
      if (auto map = open(loader, *entry, diagnostics))
        draw(job, std::move(*map), options, {small, job.threads()}, {*output}, diagnostics);
    }
    loader.warn_of_unused_sheet(diagnostics);
  });
}

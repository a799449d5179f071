#include <optional>
#include <string>
#include <vector>

#include "cli/numbers.hpp"
#include "cli/tool.hpp"
#include "edkit/base/text.hpp"
#include "edkit/convert/converter.hpp"
#include "edkit/inspect/check.hpp"
#include "edkit/inspect/commands.hpp"
#include "edkit/scene/iol.hpp"

namespace {

using namespace edkit;
using cli::UsageError;
using convert::Format;
using Text = std::optional<std::string>;

struct Arguments {
  const std::vector<std::string>& inputs;
  const Text& output;
  const Text& out_dir;
  const Text& format;
  const Text& scene;
  const Text& root;
  const bool& allow_missing;
  const Text& iol_numbers;
  const bool& embed;
  const Text& iol_write;
  const bool& lossy;
  const bool& force;

  std::vector<Path> input_paths() const { return {inputs.begin(), inputs.end()}; }
};

Arguments declare_arguments(cli::Tool& tool) {
  return {
      tool.inputs("INPUT", "A scene file, a compiled scene, a Tiled map, or a project's folder"),
      tool.option("-o,--output", "FILE", "Write one scene to FILE, whose ending picks the format"),
      tool.option("--out-dir", "DIR", "Write every scene into DIR"),
      tool.choice("--format", convert::format_names(), "The format to write; the default is json"),
      tool.option("--scene", "NAME", "Take only the scene NAME"),
      tool.option("--root", "DIR", "Take DIR as the root of the input's project"),
      tool.flag("--allow-missing", "Leave out what a missing file or prefab affects, and warn"),
      tool.choice("--iol-numbers", scene::iol_number_names(), "The numbers in the .iol files read"),
      tool.flag("--embed", "Put the cells and tile attributes into JSON or YAML"),
      tool.choice("--iol-write", scene::iol_number_names(),
                  "The numbers in the .iol files written"),
      tool.flag("--lossy", "Drop what the format cannot hold, and list it"),
      tool.flag("--force", "Replace scripts, maps and sheets that have other contents"),
  };
}

scene::ReadOptions read_options(const Arguments& arguments) {
  return {.allow_missing = arguments.allow_missing,
          .iol_numbers = scene::iol_numbers_named(arguments.iol_numbers),
          .root = arguments.root};
}

Format output_format(const Arguments& arguments, const Files& files) {
  if (arguments.output && arguments.out_dir) throw UsageError("give -o or --out-dir, not both");
  const Path output = arguments.output.value_or("-");
  const bool is_stream = !arguments.out_dir && files.kind(output) == FileKind::stream;
  const auto by_ending = convert::format_of_output(output);
  const auto by_name = convert::format_named(arguments.format.value_or(""));
  if (by_name && by_ending && by_name != by_ending) {
    throw UsageError("the ending of '{}' contradicts --format {}", output.string(),
                     *arguments.format);
  }
  if (arguments.output && !is_stream && !by_name && !by_ending) {
    throw UsageError("the ending of '{}' names no format; use .{}, or give --format",
                     output.string(), join(convert::format_names(), ", ."));
  }
  const Format format = by_name.value_or(by_ending.value_or(Format::json));
  if (format == Format::script && is_stream) {
    throw UsageError("a script comes with other files, so give -o FILE or --out-dir DIR");
  }
  if (arguments.embed && format != Format::json && format != Format::yaml) {
    throw UsageError("--embed is for JSON and YAML");
  }
  if (arguments.iol_write && format != Format::iol)
    throw UsageError("--iol-write is for .iol files");
  return format;
}

void convert_scenes(const Arguments& arguments, const cli::Job& job) {
  const Format format = output_format(arguments, job.files());
  const std::vector<Path> inputs = arguments.input_paths();
  if (inputs.size() > 1 && !arguments.out_dir) throw UsageError("several inputs need --out-dir");

  image::ImageCache images{job.files()};
  const Text& written_numbers = arguments.iol_write ? arguments.iol_write : arguments.iol_numbers;
  convert::Converter converter{images,
                               format,
                               {.reading = read_options(arguments),
                                .scene_name = arguments.scene,
                                .embed = arguments.embed,
                                .written_numbers = scene::iol_numbers_named(written_numbers),
                                .lossy = arguments.lossy,
                                .force = arguments.force}};
  const auto entries = converter.find(inputs, job.diagnostics());
  if (entries.empty()) return;

  if (!arguments.out_dir) {
    converter.write(scene::only_scene(entries, inputs.front()), arguments.output.value_or("-"),
                    job.diagnostics());
    return;
  }
  if (!converter.have_own_outputs(*arguments.out_dir, entries, job.diagnostics())) return;
  if (format == Format::script) {
    std::vector<scene::Scene> scenes(entries.size());
    job.for_each(entries.size(),
                 [&](std::size_t i, Diagnostics& found) { scenes[i] = entries[i].read(found); });
    converter.write_project(inputs, scenes, *arguments.out_dir, job.diagnostics());
  } else {
    job.files().make_directories(*arguments.out_dir);
    job.for_each(entries.size(), [&](std::size_t i, Diagnostics& found) {
      converter.write(entries[i], converter.output_in(*arguments.out_dir, entries[i]), found);
    });
  }
}

/// The jobs that look at their inputs and convert nothing.
struct Inspection {
  const bool& check;
  const bool& diff;
  const bool& dump;
  const Text& flips;
  const Text& tileset;
  const Text& tile;

  int job_count() const { return int{check} + int{diff} + int{dump}; }
};

Inspection declare_inspection(cli::Tool& tool) {
  tool.section("Inspecting");
  return {
      tool.flag("--check", "Report every fault of projects, scenes and maps, and what is unused"),
      tool.flag("--diff", "List what differs between two inputs; -o FILE.png marks it"),
      tool.flag("--dump", "Print a map, an .stm or an .iol file as stable text"),
      tool.choice("--flips", map::stm_flip_names(), "How .stm inputs mark a flipped tile"),
      tool.option("--tileset", "FILE", "The tile sheet for the picture of two .stm inputs"),
      tool.option("--tile", "WxH", "Their tile size; one number gives a square"),
  };
}

inspect::ReadOptions inspection_options(const Arguments& arguments, const Inspection& inspection) {
  if (inspection.job_count() != 1) throw UsageError("give one of --check, --diff and --dump");
  if (arguments.out_dir || arguments.format || arguments.embed || arguments.iol_write ||
      arguments.lossy || arguments.force) {
    throw UsageError("--check, --diff and --dump take none of the options for converting");
  }
  if (inspection.tileset.has_value() != inspection.tile.has_value()) {
    throw UsageError("--tileset and --tile go together, since an .stm file names neither");
  }
  inspect::ReadOptions options{arguments.scene, read_options(arguments),
                               map::stm_flips_named(inspection.flips)};
  if (inspection.tileset) {
    options.stm_look = {*inspection.tileset, cli::parse_size("--tile", *inspection.tile)};
  }
  return options;
}

void inspect_inputs(const Arguments& arguments, const Inspection& inspection, cli::Job& job) {
  const inspect::ReadOptions options = inspection_options(arguments, inspection);
  const std::vector<Path> inputs = arguments.input_paths();
  image::ImageCache images{job.files()};
  if (inspection.check) {
    if (arguments.output) throw UsageError("--check has no output");
    const inspect::Checked checked = inspect::check(inputs, images, options, job.diagnostics());
    job.detail(fmt::format("checked {} and {}", counted(checked.scenes, "scene"),
                           counted(checked.maps, "map")));
  } else if (inspection.dump) {
    if (inputs.size() != 1) throw UsageError("--dump takes one input");
    inspect::dump(inputs[0], arguments.output.value_or("-"), images, options, job.diagnostics());
  } else {
    if (inputs.size() != 2) throw UsageError("--diff takes two inputs, the old and the new");
    if (arguments.output && !ends_with_ignoring_case(*arguments.output, ".png")) {
      throw UsageError("with --diff, -o names a .png picture; the list goes to standard output");
    }
    const auto found =
        inspect::diff(inputs[0], inputs[1], {.picture = arguments.output, .threads = job.threads()},
                      images, options, job.diagnostics());
    job.detail(found.summary());
    if (found.any()) job.answer_no();
  }
}

}  // namespace

int main(int argc, char** argv) {
  cli::Tool tool{"scenec", "Compile, check, compare and convert scenes"};
  const Arguments arguments = declare_arguments(tool);
  const Inspection inspection = declare_inspection(tool);
  tool.takes_jobs();
  tool.example("scenec level.scn.f -o level.json", "Compile a scene");
  tool.example("scenec scenes.f --scene dock -o dock.yaml", "Compile one scene of many");
  tool.example("scenec game --out-dir build", "Compile every scene of a project");
  tool.example("scenec old --out-dir new --format scn.f", "Migrate a project to the named dialect");
  tool.example("scenec level.scn.f -o level.tmx", "Take a scene to Tiled");
  tool.example("scenec game --check", "Find what is wrong or unused in a project");
  tool.example("scenec --diff old.tmx new.tmx -o changes.png", "List and draw what changed");
  return tool.run(argc, argv, [&](cli::Job& job) {
    if (inspection.job_count() > 0 || inspection.flips || inspection.tileset || inspection.tile) {
      inspect_inputs(arguments, inspection, job);
    } else {
      convert_scenes(arguments, job);
    }
  });
}

#include <cstdlib>

#include "cli/endings.hpp"
#include "cli/reading.hpp"
#include "cli/tool.hpp"
#include "edkit/base/text.hpp"
#include "edkit/formats/converter.hpp"
#include "edkit/formats/targets.hpp"
#include "edkit/inspect/check.hpp"
#include "edkit/inspect/commands.hpp"
#include "edkit/scene/iol.hpp"

namespace {

using namespace edkit;
using cli::UsageError;
using Text = std::optional<std::string>;

struct Arguments {
  const std::vector<std::string>& inputs;
  const Text& output;
  const Text& out_dir;
  const Text& format;
  const bool& embed;
  const Text& iol_write;
  const bool& lossy;

  std::vector<Path> input_paths() const { return {inputs.begin(), inputs.end()}; }
};

Arguments declare_arguments(cli::Tool& tool) {
  return {
      tool.inputs("INPUT", "A scene, a Tiled map, an .stm file, or a folder of them"),
      tool.option("-o,--output", "FILE", "Write one scene to FILE, whose ending picks the format"),
      tool.option("--out-dir", "DIR", "Write every scene into DIR"),
      tool.choice("--format", formats::output_format_names(),
                  "The format to write; the default is json"),
      tool.flag("--embed", "Put the cells and tile attributes into JSON or YAML"),
      tool.choice("--iol-write", scene::iol_number_names(),
                  "The numbers in the .iol files written"),
      tool.flag("--lossy", "Drop what the format cannot hold, and list it"),
  };
}

const formats::OutputFormat& output_format(const Arguments& arguments, const Files& files) {
  if (arguments.output && arguments.out_dir) throw UsageError("give -o or --out-dir, not both");
  const Path output = arguments.output.value_or("-");
  const bool is_stream = !arguments.out_dir && files.kind(output) == FileKind::stream;
  const auto* by_ending = formats::output_format_of(output);
  const auto* format =
      arguments.format ? formats::output_format_named(*arguments.format) : by_ending;
  if (format == nullptr && arguments.output && !is_stream) {
    throw UsageError(
        "the ending of '{}' names no format that scenec writes; use .{}, or give --format{}",
        output.string(), join(formats::output_format_names(), ", ."),
        output.ends_with(".png") ? "; stm2png draws pictures" : "");
  }
  if (format == nullptr) format = formats::output_format_named("json");
  const std::string ending = format->ending();
  const std::string_view other_ending =
      format->other_ending.empty() ? ending : format->other_ending;
  if (by_ending != nullptr && by_ending != format && !output.ends_with(other_ending)) {
    throw UsageError(
        "the ending of '{}' contradicts --format {}; leave that out, or end the name in {}",
        output.string(), format->name, ending);
  }
  cli::check_ending(output, {ending, other_ending}, files);
  if (format->name == "scn.f" && is_stream) {
    throw UsageError("a script comes with other files, so give -o FILE or --out-dir DIR");
  }
  if (arguments.embed && format->name != "json" && format->name != "yaml") {
    throw UsageError("--embed is for JSON and YAML; leave it out");
  }
  if (arguments.iol_write && format->name != "iol") {
    throw UsageError("--iol-write is for .iol files; leave it out, or give --format iol");
  }
  return *format;
}

void write_project(const formats::Converter& converter, std::span<const formats::Entry> entries,
                   std::span<const Destination> targets, const Path& root, cli::Job& job) {
  std::vector<std::optional<scene::Scene>> scenes(entries.size());
  job.for_each_output(targets, [&](std::size_t i, Diagnostics& found) {
    scenes[i] = converter.read_scene(entries[i], found);
    if (job.fails(found)) scenes[i].reset();
  });
  if (job.may_write()) converter.write_project(entries, scenes, root, job.diagnostics());
}

void convert(const Arguments& arguments, formats::Options options, cli::Job& job) {
  const formats::OutputFormat& format = output_format(arguments, job.files());
  const std::vector<Path> inputs = arguments.input_paths();
  if (inputs.size() > 1 && !arguments.out_dir && !options.sheet) {
    throw UsageError("several inputs need --out-dir DIR");
  }
  options.scenes.needs = format.needs;
  options.needs_sheet = true;
  options.output_folder = arguments.out_dir;
  const auto numbers = arguments.iol_write ? scene::iol_numbers_named(arguments.iol_write)
                                           : options.scenes.iol_numbers;

  image::ImageCache images{job.files()};
  formats::Library library{images, std::move(options)};
  const formats::Converter converter{library, format, {arguments.embed, numbers, arguments.lossy}};
  if (arguments.out_dir) {
    auto entries = library.find(inputs, job.diagnostics());
    const auto targets =
        targets_in(*arguments.out_dir, format.ending(), entries, job.files(), job.diagnostics());
    if (format.name == "scn.f") {
      write_project(converter, entries, targets, *arguments.out_dir, job);
    } else {
      job.for_each_output(targets, [&](std::size_t i, Diagnostics& found) {
        converter.write(entries[i], targets[i], found);
      });
    }
  } else if (const auto entry = library.find_one(inputs, job.diagnostics())) {
    converter.write(*entry, {arguments.output.value_or("-")}, job.diagnostics());
  }
  library.warn_of_unused_sheet(job.diagnostics());
}

/// The jobs that look at their inputs and convert nothing.
struct Inspection {
  const bool& check;
  const bool& diff;
  const bool& dump;

  int job_count() const { return int{check} + int{diff} + int{dump}; }
};

Inspection declare_inspection(cli::Tool& tool) {
  tool.section("Inspecting");
  return {
      tool.flag("--check", "Report every fault of projects, scenes and maps, and what is unused"),
      tool.flag("--diff", "List what differs between two inputs; -o FILE.png marks it"),
      tool.flag("--dump", "Print a map, an .stm or an .iol file as stable text"),
  };
}

/// Git gives up a whole diff or log when its converter fails on one version of a file. So under
/// Git, which sets this variable for the programs that it runs, a damaged file is shown as it is.
void dump(const Path& input, const Path& output, image::ImageCache& images,
          const formats::Options& options, const cli::Job& job) {
  cli::check_ending(output, {".txt"}, job.files());
  if (std::getenv("GIT_PREFIX") == nullptr || !job.files().is_file(input) || output != "-") {
    inspect::dump(input, output, images, options, job.diagnostics());
    return;
  }
  Diagnostics found;
  found.attempt([&] { inspect::dump(input, output, images, options, found); });
  if (found.has_errors()) {
    job.files().outputs().discard(output);
    job.print(printable_lines(text_of(job.files().peek(input))));
  }
  for (Diagnostic each : found.all()) {
    each.severity = std::min(each.severity, Severity::warning);
    job.diagnostics().add(std::move(each));
  }
}

void inspect_inputs(const Arguments& arguments, const Inspection& inspection,
                    const formats::Options& options, cli::Job& job) {
  if (inspection.job_count() != 1) throw UsageError("give one of --check, --diff and --dump");
  if (arguments.out_dir || arguments.format || arguments.embed || arguments.iol_write ||
      arguments.lossy) {
    throw UsageError(
        "--check, --diff and --dump take none of the options for converting; convert in a second "
        "command");
  }
  const std::vector<Path> inputs = arguments.input_paths();
  image::ImageCache images{job.files()};
  if (inspection.check) {
    if (arguments.output)
      throw UsageError("--check has no output; for a report, give --diagnostics json 2>FILE");
    const inspect::Checked checked = inspect::check(inputs, images, options, job.diagnostics());
    job.detail(fmt::format("checked {} and {}", counted(checked.scenes, "scene"),
                           counted(checked.maps, "map")));
  } else if (inspection.dump) {
    if (inputs.size() != 1)
      throw UsageError("--dump takes one input; for several, give their folder");
    dump(inputs[0], arguments.output.value_or("-"), images, options, job);
  } else {
    if (inputs.size() != 2) throw UsageError("--diff takes two inputs, the old and the new");
    if (arguments.output && !Path{*arguments.output}.ends_with(".png")) {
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
  cli::Tool tool{"scenec", "Compile, check, compare and convert scenes and maps"};
  const Arguments arguments = declare_arguments(tool);
  const Inspection inspection = declare_inspection(tool);
  const cli::ReadingOptions reading{tool};
  tool.takes_jobs();
  tool.takes_keep_going();
  tool.example("scenec level.scn.f -o level.json", "Compile a scene");
  tool.example("scenec scenes.f --scene dock -o dock.yaml", "Compile one scene of many");
  tool.example("scenec game --out-dir build", "Compile every scene of a project");
  tool.example("scenec old --out-dir new --format scn.f", "Migrate a project to the named dialect");
  tool.example("scenec level.scn.f -o level.tmx", "Take a scene to Tiled");
  tool.example("scenec maps --out-dir web --format tmj",
               "Convert a folder of maps, with its subfolders");
  tool.example("scenec game --check", "Find what is wrong or unused in a project");
  tool.example("scenec --diff old.tmx new.tmx -o changes.png", "List and draw what changed");

  return tool.run(argc, argv, [&](cli::Job& job) {
    if (inspection.job_count() > 0) {
      inspect_inputs(arguments, inspection, reading.value(), job);
    } else {
      convert(arguments, reading.value(), job);
    }
  });
}

#include "scenec_jobs/converting.hpp"

#include "cli/endings.hpp"
#include "edkit/base/text.hpp"
#include "edkit/formats/converter.hpp"
#include "edkit/formats/targets.hpp"
#include "edkit/scene/iol.hpp"

namespace edkit::scenec {
namespace {

using cli::UsageError;

const formats::OutputFormat& output_format(const Arguments& arguments, const Converting& converting,
                                           const Files& files) {
  if (arguments.output && arguments.out_dir) throw UsageError("give -o or --out-dir, not both");
  const Path output = arguments.output.value_or("-");
  const bool is_stream = !arguments.out_dir && files.kind(output) == FileKind::stream;
  const auto* by_ending = formats::output_format_of(output);
  const auto* format =
      converting.format ? formats::output_format_named(*converting.format) : by_ending;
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
  if (converting.embed && format->name != "json" && format->name != "yaml") {
    throw UsageError("--embed is for JSON and YAML; leave it out");
  }
  if (converting.iol_write && format->name != "iol") {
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

}  // namespace

Converting Converting::declare(cli::Tool& tool) {
  tool.section("Converting");
  return {
      tool.choice("--format", formats::output_format_names(),
                  "The format to write; the default is json"),
      tool.flag("--embed", "Put the cells and tile attributes into JSON or YAML"),
      tool.choice("--iol-write", scene::iol_number_names(),
                  "The numbers in the .iol files written"),
      tool.flag("--lossy", "Drop what the format cannot hold, and list it"),
  };
}

void convert_inputs(const Arguments& arguments, const Converting& converting,
                    formats::Options options, cli::Job& job) {
  const formats::OutputFormat& format = output_format(arguments, converting, job.files());
  const std::vector<Path> inputs = arguments.input_paths();
  if (inputs.size() > 1 && !arguments.out_dir && !options.sheet) {
    throw UsageError("several inputs need --out-dir DIR");
  }
  options.scenes.needs = format.needs;
  options.needs_sheet = true;
  options.output_folder = arguments.out_dir;
  const auto numbers = converting.iol_write ? scene::iol_numbers_named(converting.iol_write)
                                            : options.scenes.iol_numbers;

  image::ImageCache images{job.files()};
  formats::Library library{images, std::move(options)};
  const formats::Converter converter{
      library, format, {converting.embed, numbers, converting.lossy}};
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

}  // namespace edkit::scenec

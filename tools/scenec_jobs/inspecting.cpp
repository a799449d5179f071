#include "scenec_jobs/inspecting.hpp"

#include <cstdlib>

#include "cli/endings.hpp"
#include "edkit/base/text.hpp"
#include "edkit/inspect/check.hpp"
#include "edkit/inspect/commands.hpp"

namespace edkit::scenec {
namespace {

using cli::UsageError;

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

}  // namespace

Inspecting Inspecting::declare(cli::Tool& tool) {
  tool.section("Inspecting");
  return {
      tool.flag("--check", "Report every fault of projects, scenes and maps, and what is unused"),
      tool.flag("--diff", "List what differs between two inputs; -o FILE.png marks it"),
      tool.flag("--dump", "Print a map, an .stm or an .iol file as stable text"),
  };
}

void inspect_inputs(const Arguments& arguments, const Inspecting& inspecting,
                    const formats::Options& options, cli::Job& job) {
  if (inspecting.job_count() != 1) throw UsageError("give one of --check, --diff and --dump");
  if (arguments.out_dir) throw UsageError("--check, --diff and --dump take no --out-dir");
  const std::vector<Path> inputs = arguments.input_paths();
  image::ImageCache images{job.files()};
  if (inspecting.check) {
    if (arguments.output)
      throw UsageError("--check has no output; for a report, give --diagnostics json 2>FILE");
    const inspect::Checked checked = inspect::check(inputs, images, options, job.diagnostics());
    job.detail(fmt::format("checked {} and {}", counted(checked.scenes, "scene"),
                           counted(checked.maps, "map")));
  } else if (inspecting.dump) {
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

}  // namespace edkit::scenec

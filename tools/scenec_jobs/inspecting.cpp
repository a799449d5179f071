#include "scenec_jobs/inspecting.hpp"

#include <cstdlib>

#include "cli/endings.hpp"
#include "edkit/base/text.hpp"
#include "edkit/inspect/check/check.hpp"
#include "edkit/inspect/check/rulebook.hpp"
#include "edkit/inspect/diff/diff.hpp"
#include "edkit/inspect/dump.hpp"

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

std::string rule_help(const Inspecting& inspecting) {
  const rules::Rulebook& book = inspect::rulebook();
  if (!inspecting.explain) return book.list();
  const rules::Rule* rule = book.find(*inspecting.explain);
  if (rule == nullptr) throw UsageError("{}", book.no_such_rule(*inspecting.explain));
  return book.explain(*rule);
}

void check(const Arguments& arguments, const Text& config, image::ImageCache& images,
           const formats::Options& options, cli::Job& job) {
  if (arguments.output)
    throw UsageError("--check has no output; for a report, give --diagnostics json 2>FILE");
  const auto for_each = [&](std::size_t count, const std::function<void(std::size_t)>& work) {
    job.for_each(count, [&](std::size_t index, Diagnostics& /*found*/) { work(index); });
  };
  const inspect::Checked checked = inspect::check(arguments.input_paths(), images, options,
                                                  {config, for_each}, job.diagnostics());
  if (checked.count_by_rule.empty()) {
    job.detail(checked.summary());
  } else {
    job.say_last(checked.summary());
  }
}

void diff(const Arguments& arguments, image::ImageCache& images, const formats::Options& options,
          cli::Job& job) {
  const std::vector<Path> inputs = arguments.input_paths();
  if (inputs.size() != 2) throw UsageError("--diff takes two inputs, the old and the new");
  if (arguments.output && !Path{*arguments.output}.ends_with(".png")) {
    throw UsageError("with --diff, -o names a .png picture; the list goes to standard output");
  }
  const inspect::Differences found = inspect::diff(
      inputs[0], inputs[1],
      {.picture = arguments.output, .review = arguments.out_dir, .threads = job.threads()}, images,
      options, job.diagnostics());
  // No output depends on a map that could not be read, so --keep-going lets all of them through.
  job.keep_going();
  job.detail(found.summary());
  if (found.any()) job.answer_no();
}

}  // namespace

Inspecting Inspecting::declare(cli::Tool& tool) {
  tool.reports_findings(inspect::rulebook().describe());
  tool.section("Inspecting");
  return {
      tool.flag("--check", "Report the faults of projects, scenes, maps and worlds"),
      tool.option("--config", "FILE", "Check with these settings, not the nearest .scenec.yaml"),
      tool.flag("--list-rules", "Print every rule of --check"),
      tool.option("--explain", "RULE", "Print a rule's reason, with a bad and a good example"),
      tool.flag("--diff", "List what differs between two inputs; -o or --out-dir draws it"),
      tool.flag("--dump", "Print a map, an .stm or an .iol file as stable text"),
  };
}

void Inspecting::check_usage(const Arguments& arguments) const {
  if (job_count() > 1) {
    throw UsageError("give one of --check, --diff, --dump, --list-rules and --explain");
  }
  if (config && !check) throw UsageError("--config needs --check");
  if (asks_about_rules() && (!arguments.inputs.empty() || arguments.output)) {
    throw UsageError("--list-rules and --explain take no files");
  }
  if (!asks_about_rules() && arguments.inputs.empty()) throw UsageError("missing INPUT");
  if (job_count() == 1 && !diff && arguments.out_dir) {
    throw UsageError("--out-dir is only for converting and for --diff");
  }
}

void inspect_inputs(const Arguments& arguments, const Inspecting& inspecting,
                    const formats::Options& options, cli::Job& job) {
  image::ImageCache images{job.files()};
  if (inspecting.asks_about_rules()) {
    job.print(rule_help(inspecting));
  } else if (inspecting.check) {
    check(arguments, inspecting.config, images, options, job);
  } else if (inspecting.diff) {
    diff(arguments, images, options, job);
  } else if (arguments.inputs.size() == 1) {
    dump(arguments.inputs.front(), arguments.output.value_or("-"), images, options, job);
  } else {
    throw UsageError("--dump takes one input; for several, give their folder");
  }
}

}  // namespace edkit::scenec

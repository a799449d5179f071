#include <optional>
#include <string>
#include <vector>

#include "cli/tool.hpp"
#include "edkit/base/system/descriptor.hpp"
#include "edkit/base/system_disk.hpp"
#include "edkit/base/text.hpp"
#include "edkit/superzz/lint/rule.hpp"
#include "edkit/superzz/server/server.hpp"

namespace {

using namespace edkit;

struct Arguments {
  const std::vector<std::string>& inputs;
  const std::optional<std::string>& world;
  const std::optional<std::string>& config;
  const bool& fix;
  const bool& dry_run;
  const std::optional<std::string>& explain;
  const bool& list_rules;
  const bool& lsp;
  const std::optional<std::string>& client_process;
};

Arguments declare_arguments(cli::Tool& tool) {
  tool.takes_jobs();
  tool.reports_findings(lint::rulebook().describe());
  tool.example("edlint game.asm other.asm game.sz0", "Check sources, assembler output or worlds");
  tool.example("edlint --strict --diagnostics github game.asm",
               "Annotate a pull request, and fail on warnings too");
  tool.example("edlint --fix --dry-run game.asm", "Show the repairs that --fix would make");
  tool.example("edlint --explain field-overlap", "Read about a rule");
  tool.example("edlint --lsp", "Serve a text editor, which starts this command itself");
  return {
      tool.inputs("FILE", "Sources, assembler output or worlds", 0),
      tool.option("--world", "FILE",
                  "Take the elements from this world, not from x.sz0 beside x.asm"),
      tool.option("--config", "FILE", "Use these settings, not the nearest .edlint.yaml"),
      tool.flag("--fix", "Make the repairs that have only one right answer"),
      tool.flag("--dry-run", "With --fix: print the repairs as a diff, and change nothing"),
      tool.option("--explain", "RULE", "Print a rule's reason, with a bad and a good example"),
      tool.flag("--list-rules", "Print every rule"),
      tool.flag("--lsp,--stdio", "Be a language server on standard input and output"),
      tool.option("--clientProcessId", "PID", "Ignored; some text editors add it to --lsp"),
  };
}

std::string rule_help(const Arguments& arguments) {
  if (!arguments.inputs.empty() || (arguments.explain && arguments.list_rules)) {
    throw UsageError("give files, --explain or --list-rules, but only one of these");
  }
  return cli::rule_help(lint::rulebook(), arguments.explain);
}

LintOptions options_from(const Arguments& arguments) {
  if (arguments.inputs.empty()) throw UsageError("name a source or a world to check");
  if (arguments.dry_run && !arguments.fix) throw UsageError("--dry-run needs --fix");
  LintOptions options{arguments.world, arguments.config};
  if (arguments.fix) options.fixing = arguments.dry_run ? lint::Fixing::preview : lint::Fixing::on;
  return options;
}

/// A pipe gets the exact bytes.
void print_source_text(const cli::Job& job, std::string_view text) {
  job.print(job.output_is_terminal() ? printable_lines(text) : std::string{text});
}

void deliver(const LintResult& review, lint::Fixing fixing, cli::Job& job) {
  const Path& input = review.input;
  const std::string name = job.files().name_of(input);
  const std::string findings = counted(review.repairs, "finding");
  if (fixing == lint::Fixing::preview) {
    job.reserve_output();
    print_source_text(job, lint::unified_diff(name, review.before, review.after));
  } else if (fixing == lint::Fixing::on && job.files().kind(input) == FileKind::stream) {
    job.reserve_output();
    // A filter must give its input back, even one that does not assemble.
    print_source_text(job, review.repairs > 0 ? review.after : text_of(job.files().read(input)));
  } else if (fixing == lint::Fixing::on && review.repairs > 0) {
    if (!job.has_broken_down()) job.say(fmt::format("{}: repaired {}", name, findings));
  } else if (review.repairs > 0 && job.output_is_terminal()) {
    job.say(fmt::format("{}: --fix can repair {}", name, findings));
  }
}

void lint_files(const Arguments& arguments, cli::Job& job) {
  const LintOptions options = options_from(arguments);
  for (const LintResult& result : job.lint(arguments.inputs, options))
    deliver(result, options.fixing, job);
}

void serve(const Arguments& arguments, cli::Job& job) {
  if (!arguments.inputs.empty() || arguments.fix || arguments.dry_run || arguments.explain ||
      arguments.list_rules) {
    throw UsageError("--lsp gets its sources from the text editor, and does nothing else");
  }
  job.reserve_output();
  const Descriptor input = Descriptor::duplicate(os::Stream::input);
  Bytes buffer(1 << 16);
  const server::Connection connection{
      [&] { return std::string{text_of(buffer).substr(0, input.read_some(buffer))}; },
      [&](std::string_view bytes) { job.print(bytes); }};
  SystemDisk disk;
  if (!server::serve(connection, disk, {{arguments.world, arguments.config}, job.options().strict}))
    job.answer_no();
}

}  // namespace

int main(int argc, char** argv) {
  cli::Tool tool{"edlint", "Find the mistakes in editor tables that the assembler lets through"};
  const Arguments arguments = declare_arguments(tool);
  return tool.run(argc, argv, [&](cli::Job& job) {
    if (arguments.lsp) {
      serve(arguments, job);
    } else if (arguments.explain || arguments.list_rules) {
      job.reserve_output();
      job.print(rule_help(arguments));
    } else {
      lint_files(arguments, job);
    }
  });
}

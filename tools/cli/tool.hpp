#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "cli/job.hpp"
#include "edkit/report/report.hpp"

namespace edkit::cli {

/// What all tools share: the common options, printing the diagnostics, and the exit status.
/// A tool declares its own options and then calls `run`.
class Tool : public CommandLine {
 public:
  Tool(const std::string& name, const std::string& summary);

  /// Adds `--jobs`, for a tool that works in parallel.
  void takes_jobs() { takes_jobs_ = true; }
  /// Adds `--keep-going`, for a tool that writes many outputs with `Job::for_each_output`.
  void takes_keep_going() { takes_keep_going_ = true; }
  /// For a tool whose product is its diagnostics: they go to standard output, and SARIF describes
  /// their ids from `rules`.
  void reports_findings(std::vector<report::RuleDescription> rules);

  /// Returns the exit status.
  int run(int argc, const char* const* argv, const std::function<void(Job&)>& body);

 private:
  struct CommonOptions;

  CommonOptions declare_common_options();
  int run_job(const CommonOptions& common, const std::function<void(Job&)>& body);

  report::Options report_;
  bool takes_jobs_ = false;
  bool takes_keep_going_ = false;
  bool reports_findings_ = false;
};

}  // namespace edkit::cli

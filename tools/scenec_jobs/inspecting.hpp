#pragma once

#include "cli/tool.hpp"
#include "edkit/formats/loader.hpp"
#include "scenec_jobs/arguments.hpp"

namespace edkit::scenec {

/// The jobs that look at their inputs and convert nothing.
struct Inspecting {
  const bool& check;
  const Text& config;
  const bool& list_rules;
  const Text& explain;
  const bool& diff;
  const bool& dump;

  static Inspecting declare(cli::Tool& tool);
  /// Throws a `UsageError` if the jobs and the arguments do not go together.
  void check_usage(const Arguments& arguments) const;
  bool asks_about_rules() const { return list_rules || explain; }
  int job_count() const {
    return int{check} + int{list_rules} + int{explain.has_value()} + int{diff} + int{dump};
  }
};

void inspect_inputs(const Arguments& arguments, const Inspecting& inspecting,
                    const formats::Options& options, cli::Job& job);

}  // namespace edkit::scenec

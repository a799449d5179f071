#pragma once

#include "cli/tool.hpp"
#include "edkit/formats/library.hpp"
#include "scenec_jobs/arguments.hpp"

namespace edkit::scenec {

/// The jobs that look at their inputs and convert nothing.
struct Inspecting {
  const bool& check;
  const bool& diff;
  const bool& dump;

  static Inspecting declare(cli::Tool& tool);
  int job_count() const { return int{check} + int{diff} + int{dump}; }
};

void inspect_inputs(const Arguments& arguments, const Inspecting& inspecting,
                    const formats::Options& options, cli::Job& job);

}  // namespace edkit::scenec

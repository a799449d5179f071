#pragma once

#include "cli/tool.hpp"
#include "edkit/formats/loader.hpp"
#include "scenec_jobs/arguments.hpp"

namespace edkit::scenec {

/// The options of a conversion.
struct Converting {
  const Text& format;
  const bool& embed;
  const bool& pack;
  const Text& iol_write;
  const bool& lossy;

  static Converting declare(cli::Tool& tool);
  bool is_given() const { return format || embed || pack || iol_write || lossy; }
};

void convert_inputs(const Arguments& arguments, const Converting& converting,
                    formats::Options options, cli::Job& job);

}  // namespace edkit::scenec

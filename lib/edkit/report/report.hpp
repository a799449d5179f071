#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "edkit/base/diagnostics.hpp"

namespace edkit::report {

enum class Format : std::uint8_t { text, json, sarif, github };

/// What SARIF viewers show about a diagnostic id.
struct RuleDescription {
  std::string id;
  std::string summary;
  std::string explanation;
  Severity severity = Severity::error;
};

struct Options {
  Format format = Format::text;
  std::string tool;
  std::string version;
  bool color = false;
  std::vector<RuleDescription> rules;
  /// The files that the run was given. In SARIF, a result with no place points to one of these
  /// files.
  std::vector<std::string> inputs;
};

/// JSON and SARIF give a whole document even when there is nothing to report.
std::string render(const Diagnostics& diagnostics, const Options& options);

}  // namespace edkit::report

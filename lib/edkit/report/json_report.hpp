#pragma once

#include <span>
#include <string>

#include "edkit/report/report.hpp"

namespace edkit::report {

std::string render_json(std::span<const Diagnostic> diagnostics);
/// SARIF 2.1.0.
std::string render_sarif(std::span<const Diagnostic> diagnostics, const Options& options);

}  // namespace edkit::report

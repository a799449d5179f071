#pragma once

#include <span>
#include <string>

#include "edkit/report/report.hpp"

namespace edkit::report {

/// `file:line:column: severity: message [id]`, then the line with a caret under the place.
std::string render_text(std::span<const Diagnostic> diagnostics, const Options& options);
/// Workflow commands, which GitHub Actions shows as annotations.
std::string render_github(std::span<const Diagnostic> diagnostics, const Options& options);

}  // namespace edkit::report

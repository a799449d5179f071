#include "edkit/report/report.hpp"

#include "edkit/base/limits.hpp"
#include "edkit/report/json_report.hpp"
#include "edkit/report/text_report.hpp"

namespace edkit::report {

std::string render(const Diagnostics& diagnostics, const Options& options) {
  std::vector<Diagnostic> shown = diagnostics.all();
  if (diagnostics.omitted() > 0) {
    // Some readers stop at the limit, so the count is only of those found.
    shown.push_back(
        {.severity = Severity::note,
         .id = "limit",
         .message = fmt::format("at least {} more not shown: the limit is {} diagnostics",
                                diagnostics.omitted(), limits::diagnostics)});
  }
  switch (options.format) {
    case Format::json: return render_json(shown);
    case Format::sarif: return render_sarif(shown, options);
    case Format::github: return render_github(shown, options);
    case Format::text: break;
  }
  return render_text(shown, options);
}

}  // namespace edkit::report

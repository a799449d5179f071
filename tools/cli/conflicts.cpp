#include "cli/conflicts.hpp"

#include <set>
#include <string>
#include <utility>

namespace edkit::cli {

void note_merge_conflicts(const Files& files, Diagnostics& diagnostics) {
  std::set<std::string> faulty;
  for (const Diagnostic& each : diagnostics.all()) {
    if (each.severity == Severity::error && each.location.line != 0)
      faulty.insert(each.location.file);
  }
  // A file of that name need not hold what was read.
  faulty.erase(files.name_of("-"));
  for (const std::string& file : faulty) {
    const Source source{file, std::string{text_of(files.peek(file))}};
    const std::string_view text = source.text();
    constexpr std::string_view marker = "\n<<<<<<< ";
    const std::size_t line_end = text.find(marker);
    const bool is_first_line = text.starts_with(marker.substr(1));
    if (!is_first_line && line_end == std::string_view::npos) continue;
    const std::size_t start = is_first_line ? 0 : line_end + 1;
    Location where = source.span(start, start);
    // An input can name any file, so none of it is quoted.
    where.excerpt = {};
    diagnostics.add(Severity::note, std::move(where), "merge-conflict",
                    "the file has Git's conflict markers from here on; finish the merge first");
  }
}

}  // namespace edkit::cli

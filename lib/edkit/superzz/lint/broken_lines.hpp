#pragma once

#include <cstdint>
#include <set>

#include "edkit/superzz/lint/findings.hpp"
#include "edkit/superzz/lint/subject.hpp"

namespace edkit::lint {

/// The editor lines of a source that did not assemble. The rules check the remaining lines as if
/// nothing were missing, so a finding may be due only to what a broken line was meant to say.
class BrokenLines {
 public:
  explicit BrokenLines(const Subject& subject);

  bool any() const { return !lines_.empty(); }
  /// Whether mending the broken lines could make the finding go away.
  bool could_explain(const Finding& finding) const;

 private:
  void find_lost_statements();
  void find_gaps();

  const Subject* subject_;
  std::set<std::uint32_t> lines_;
  /// The broken lines, and the unreached lines that a mended line might lead to.
  std::set<std::uint32_t> lost_lines_;
  /// The addresses at which a table may lack an instruction or an entry point.
  std::set<tables::Address> gaps_;
  bool lost_line_names_register_ = false;
};

}  // namespace edkit::lint

#pragma once

#include <cstdint>
#include <set>

#include "edkit/superzz/lint/findings.hpp"
#include "edkit/superzz/lint/subject.hpp"

namespace edkit::lint {

/// The editor lines of a source that did not assemble. The rules check what is left as if it were
/// all, so some of their findings may only be due to what those lines were meant to say.
class BrokenLines {
 public:
  explicit BrokenLines(const Subject& subject);

  bool any() const { return !lines_.empty(); }
  /// Whether mending the broken lines could make the finding go away.
  bool could_explain(const Finding& finding) const;

 private:
  void find_lost_statements();
  void find_gaps();
  bool has_gap(const Place& place, bool only_before) const;

  const Subject* subject_;
  std::set<std::uint32_t> lines_;
  /// The broken lines, and the unreached ones that mending those might bring within reach.
  std::set<std::uint32_t> lost_lines_;
  /// The addresses at which a table may lack an instruction or an entry point.
  std::set<tables::Address> gaps_;
  bool lost_line_names_register_ = false;
};

}  // namespace edkit::lint

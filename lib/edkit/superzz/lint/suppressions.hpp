#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/superzz/lint/findings.hpp"

namespace edkit::lint {

/// The comments `; edlint: disable=RULE,...` and `; edlint: disable-file=RULE,...` of a source.
/// The first kind is for its own line or, if that has no code, for the next line that has.
class Suppressions {
 public:
  /// Reports the comments that are malformed or name no rule. Too many are an `InputError`.
  Suppressions(const Source& source, Diagnostics& diagnostics);

  /// Removes the findings that are silenced.
  void silence(std::vector<Finding>& findings);
  /// Then adds a finding for each rule named that silenced none. Without a world, a rule that needs
  /// one was not checked, and so is left out.
  void report_unused(std::vector<Finding>& findings, bool has_world) const;

 private:
  static constexpr std::uint32_t whole_file = 0;

  struct Mention {
    const Rule* rule;
    std::uint32_t line;
    Span span;
  };

  void read_line(std::uint32_t line, Diagnostics& diagnostics);
  void read_directive(std::string_view text, std::uint32_t line, Diagnostics& diagnostics);
  void count_word(std::string_view word);
  std::uint32_t code_line_from(std::uint32_t line);
  bool silences(const Finding& finding);

  const Source* source_;
  std::vector<Mention> mentions_;
  /// For each line and rule that is named, whether it has silenced a finding.
  std::map<std::pair<std::uint32_t, std::string_view>, bool> used_;
  /// The last answer of `code_line_from`, so that a run of comments is read once.
  std::uint32_t code_line_ = 0;
  std::size_t words_ = 0;
};

}  // namespace edkit::lint

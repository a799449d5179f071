#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "edkit/base/diagnostics.hpp"

namespace edkit::lint {

class Findings;
class Subject;

/// What a rule cannot work without.
enum class Needs : std::uint8_t { nothing, source, world };

/// All that is said of a rule: in `--explain`, in the manual and in SARIF.
struct Rule {
  std::string_view id;
  Severity severity;
  /// One line, written like a message.
  std::string_view summary;
  /// Sentences: what the editor does with it, and what is allowed.
  std::string_view reason;
  /// Two sources, with " / " between lines and a colon after a label. The first has this finding
  /// and no other, and the second has none. `example_source` writes them out.
  std::string_view bad;
  std::string_view good;
  Needs needs = Needs::nothing;
  /// What `--fix` does about it, if anything: the rest of that sentence.
  std::string_view repair;
};

/// The rules of one file in `rules/`, and the function that checks them all.
struct RuleSet {
  std::string_view title;
  std::span<const Rule* const> rules;
  void (*check)(const Subject&, Findings&);
};

}  // namespace edkit::lint

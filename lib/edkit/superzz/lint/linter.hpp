#pragma once

#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/rules/levels.hpp"
#include "edkit/superzz/lint/findings.hpp"
#include "edkit/superzz/tables/document.hpp"

namespace edkit::lint {

/// A repair, and which diagnostic it is for.
struct Fix {
  std::string_view id;
  Span place;
  Repair edits;
};

/// Checks a document against every rule. A source should have been assembled leniently, so that
/// the rules see what does not fit. Returns the repairs of the findings that it reported, and
/// those of the assembler's errors.
std::vector<Fix> check(const tables::Document& document, const rules::Levels& levels,
                       Diagnostics& diagnostics);

}  // namespace edkit::lint

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "edkit/report/report.hpp"
#include "edkit/superzz/lint/rule.hpp"

namespace edkit::lint {

/// `Rule::bad` or `Rule::good` as a whole source, with the elements that it uses defined.
std::string example_source(std::string_view example);

/// The reason, what the rule needs and what `--fix` does: paragraphs of one line each.
std::vector<std::string> paragraphs_of(const Rule& rule);
/// A rule's paragraphs and examples, for a terminal.
std::string explain(const Rule& rule);
/// A line for each rule: its id, severity and summary.
std::string list_rules();
std::vector<report::RuleDescription> describe_rules();

}  // namespace edkit::lint
